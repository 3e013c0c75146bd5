package io.pandora.maven;

import com.google.gson.JsonObject;
import io.pandora.protocol.Binary;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectBuilder;
import org.apache.maven.project.ProjectDependenciesResolver;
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
  MojoExecution execution;

  /** Skips the goal. */
  @Parameter(property = "pandora.skip")
  private boolean skip;

  @Inject private RepositorySystem repositories;
  @Inject private ProjectDependenciesResolver projects;
  @Inject private ProjectBuilder builder;
  @Inject private ToolchainManager toolchains;

  abstract void perform() throws IOException, InterruptedException, MojoFailureException;

  void skip() throws IOException, InterruptedException, MojoFailureException {
    getLog().info("skipped");
  }

  @Override
  public final void execute() throws MojoExecutionException, MojoFailureException {
    try {
      if (skip) {
        skip();
      } else {
        perform();
      }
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
    return call(goal, classes, archive, new JsonObject());
  }

  /** The same with more facts. */
  final Exchange call(String goal, File classes, File archive, JsonObject more)
      throws IOException, InterruptedException, MojoFailureException {
    return call(goal, Collections.singletonList(project), classes, archive, more);
  }

  /**
   * The same for several modules. With null for {@code classes}, each has its compiler's folder.
   */
  final Exchange call(
      String goal, List<MavenProject> modules, File classes, File archive, JsonObject more)
      throws IOException, InterruptedException, MojoFailureException {
    Function<MavenProject, JsonObject> describe =
        module -> {
          MavenSession own = sessionOf(module);
          File folder =
              classes == null ? new File(module.getBuild().getOutputDirectory()) : classes;
          JsonObject facts = more.deepCopy();
          facts.addProperty("format", Binary.FACTS_FORMAT);
          facts.addProperty("goal", goal);
          facts.addProperty("syntax", "pom");
          facts.addProperty("archive", archive == null ? null : archive.getPath());
          facts.add(
              "project",
              ProjectFacts.of(module, session, folder, ProjectFacts.javaHome(own, toolchains)));
          facts.add(
              "settings",
              new Settings(own, goal.equals("before") ? packaging() : execution).toJson());
          return facts;
        };
    List<Graphs> graphs = new ArrayList<>();
    modules.forEach(
        module ->
            graphs.add(
                new Graphs(
                    repositories, projects, session, session.getRepositorySession(), module)));
    Exchange exchange = new Exchange(graphs, describe, builder, session, getLog());
    exchange.run(binary(), work(goal + "-facts.json"));
    return exchange;
  }

  /** The goal repackage, whose settings apply to whatever else packs the app. */
  private MojoExecution packaging() {
    PluginExecution bound = Modules.binding(project.getPlugin(ProjectFacts.OURS), "repackage");
    return new MojoExecution(
        execution.getMojoDescriptor().getPluginDescriptor().getMojo("repackage"),
        bound == null ? execution.getExecutionId() : bound.getId());
  }

  /** Expressions and toolchains are looked up for a session's current project. */
  private MavenSession sessionOf(MavenProject module) {
    MavenSession copy = session.clone();
    copy.setCurrentProject(module);
    return copy;
  }

  /** A file that the pandora command has named when it started this Maven, or null. */
  final File fileOfCommand(String name) {
    String path = session.getUserProperties().getProperty("pandora." + name);
    return path == null ? null : new File(path);
  }

  final Binary binary() throws IOException, MojoFailureException {
    Map<String, String> environment = new HashMap<>();
    environment.put("JAVA_HOME", ProjectFacts.javaHome(sessionOf(project), toolchains).getPath());
    // For a hand-written pandora.toml, whose locked jars the binary finds by itself.
    String local = session.getRepositorySession().getLocalRepository().getBasedir().getPath();
    if (!local.contains(" ")) {
      String options = System.getenv().getOrDefault("MAVEN_OPTS", "");
      environment.put("MAVEN_OPTS", options + " -Dmaven.repo.local=" + local);
    }
    File caller = fileOfCommand("binary");
    return new Binary(caller == null ? executable() : caller, /* folder= */ null, environment);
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
