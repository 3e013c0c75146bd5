package io.pandora.maven;

import com.google.gson.JsonObject;
import io.pandora.protocol.Binary;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.Map;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.apache.maven.toolchain.Toolchain;
import org.apache.maven.toolchain.ToolchainManager;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.ArtifactResolutionException;

/**
 * What every goal needs: the facts of the project, and the binary. A goal's fields declare its
 * parameters to Maven. {@link Settings} hands their values on, and the binary gives them meaning.
 */
abstract class PandoraMojo extends AbstractMojo {
  @Parameter(defaultValue = "${project}", readonly = true)
  MavenProject project;

  @Parameter(defaultValue = "${session}", readonly = true)
  MavenSession session;

  @Parameter(defaultValue = "${mojoExecution}", readonly = true)
  private MojoExecution execution;

  /** Skips the goal. */
  @Parameter(property = "pandora.skip")
  private boolean skip;

  @Inject private RepositorySystem repositories;
  @Inject private ProjectDependenciesResolver projects;
  @Inject private ToolchainManager toolchains;

  abstract void perform() throws IOException, InterruptedException, MojoFailureException;

  @Override
  public final void execute() throws MojoExecutionException, MojoFailureException {
    if (skip) {
      getLog().info("skipped");
      return;
    }
    try {
      perform();
    } catch (IOException e) {
      throw new MojoExecutionException(e.toString(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new MojoExecutionException("interrupted", e);
    }
  }

  /** A goal from a parent POM or the command line also reaches modules that are no apps. */
  final boolean isApp() {
    boolean app = new Modules(session, execution).isMeant(project);
    if (!app) {
      getLog().info("skipped: " + project.getArtifactId() + " is not an app");
    }
    return app;
  }

  /** A file in target/. */
  final File built(String name) {
    return new File(project.getBuild().getDirectory(), name);
  }

  /** A file in target/pandora/. */
  final File work(String name) throws IOException {
    Files.createDirectories(built("pandora").toPath());
    return new File(built("pandora"), name);
  }

  final File classes() {
    return new File(project.getBuild().getOutputDirectory());
  }

  /**
   * Has the binary carry out a goal.
   *
   * @param classes the folder of the project's classes and resources
   * @param archive the file that the goal writes, or checks; null if there is none
   */
  final Exchange call(String goal, File classes, File archive)
      throws IOException, InterruptedException, MojoFailureException {
    JsonObject facts = new JsonObject();
    facts.addProperty("format", Binary.FACTS_FORMAT);
    facts.addProperty("goal", goal);
    facts.addProperty("archive", archive == null ? null : archive.getPath());
    facts.add("spelling", spelling());
    facts.add("project", describeProject(classes));
    facts.add("settings", new Settings(session, project, execution).toJson());
    Graphs graphs = new Graphs(repositories, projects, session, project);
    Exchange exchange = new Exchange(binary(), graphs, getLog());
    exchange.run(facts, work(goal + "-facts.json"));
    return exchange;
  }

  /** How the binary's sentences name what belongs to Maven. */
  private static JsonObject spelling() {
    JsonObject spelling = new JsonObject();
    spelling.addProperty("setting", "<{}>");
    spelling.addProperty("check", "mvn pandora:check");
    spelling.addProperty("prepare", "mvn process-classes");
    spelling.addProperty("package", "mvn package");
    spelling.addProperty("dependencies", "mvn dependency:tree");
    return spelling;
  }

  private JsonObject describeProject(File classes) throws IOException {
    JsonObject facts = new JsonObject();
    facts.addProperty("file", project.getFile().getPath());
    facts.addProperty("folder", project.getBasedir().getPath());
    facts.addProperty("group", project.getGroupId());
    facts.addProperty("classes", classes.getPath());
    facts.addProperty("test-classes", project.getBuild().getTestOutputDirectory());
    facts.addProperty("test-sources", project.getBuild().getTestSourceDirectory());
    facts.addProperty("work", work("").getPath());
    facts.addProperty("jdk", javaHome().getPath());
    facts.add("prepare", new Modules(session, execution).describePrepare(project));
    return facts;
  }

  /** The JDK that the build uses: its toolchain's, or else Maven's own. */
  private File javaHome() {
    Toolchain jdk = toolchains.getToolchainFromBuildContext("jdk", session);
    String java = jdk == null ? null : jdk.findTool("java");
    return java == null
        ? new File(System.getProperty("java.home"))
        : new File(java).getParentFile().getParentFile();
  }

  final Binary binary() throws IOException, MojoFailureException {
    Map<String, String> environment = new HashMap<>();
    environment.put("JAVA_HOME", javaHome().getPath());
    // For a hand-written pandora.toml, whose coordinates the binary resolves by itself.
    String local = session.getRepositorySession().getLocalRepository().getBasedir().getPath();
    if (!local.contains(" ")) {
      String options = System.getenv().getOrDefault("MAVEN_OPTS", "");
      environment.put("MAVEN_OPTS", options + " -Dmaven.repo.local=" + local);
    }
    return new Binary(executable(), /* folder= */ null, environment, getLog()::info);
  }

  private File executable() throws IOException, MojoFailureException {
    Artifact wanted =
        new DefaultArtifact(
            "io.pandora", "pandora", Binary.platform(), "exe", execution.getVersion());
    File file;
    try {
      ArtifactRequest request =
          new ArtifactRequest(wanted, project.getRemotePluginRepositories(), null);
      file =
          repositories
              .resolveArtifact(session.getRepositorySession(), request)
              .getArtifact()
              .getFile();
    } catch (ArtifactResolutionException e) {
      throw new MojoFailureException(
          String.format(
              "there is no pandora binary for %s. %s Then run Maven with -U.%n%s",
              Binary.platform(), Binary.waysToGetOne(), e.getMessage()),
          e);
    }
    if (file.canExecute() || (file.setExecutable(true, false) && file.canExecute())) {
      return file;
    }
    // The repository is another user's, or is mounted noexec.
    File copy = work("pandora");
    Files.copy(file.toPath(), copy.toPath(), StandardCopyOption.REPLACE_EXISTING);
    if (!copy.setExecutable(true)) {
      throw new MojoFailureException("cannot make " + file + " or " + copy + " executable");
    }
    return copy;
  }
}
