package io.pandora.maven;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.MavenProject;

/** Builds a plugin from the project's classes and its optional dependencies. */
@Mojo(name = "plugin", requiresDependencyResolution = ResolutionScope.RUNTIME, threadSafe = true)
public final class PluginMojo extends PandoraMojo {
  /** The plugin's name. */
  @Parameter(defaultValue = "${project.artifactId}")
  String name;

  /** A pandora.toml that defines the plugin, in place of this POM and the other parameters. */
  @Parameter File config;

  /** The version that apps record and compare. */
  @Parameter(defaultValue = "${project.version}")
  String version;

  /** Packages to export: a.b, or a.b.** with its subpackages. */
  @Parameter List<String> exportPackages;

  /** Single classes to export. */
  @Parameter List<String> exportClasses;

  /** Whole jars to export, as group:artifact or by file name. */
  @Parameter List<String> exportJars;

  /** Resources to export. */
  @Parameter List<String> exportResources;

  /** Packages to take from the app, if it has them. */
  @Parameter List<String> importPackages;

  /** Resources for which the app's copy comes first. */
  @Parameter List<String> importResources;

  /** Takes any missing class from the app, as the last resort. */
  @Parameter Boolean importFallback;

  /** A class to start and stop with the JVM. */
  @Parameter String activator;

  /** The lower wins a class that two plugins export. */
  @Parameter Integer priority;

  /** Makes it an app's own: kept in a thin jar, and never replaced. */
  @Parameter(name = "private")
  Boolean isPrivate;

  /** Makes it active even in apps that did not ask for it. */
  @Parameter Boolean always;

  /** False switches off the context view. */
  @Parameter Boolean redirect;

  /** What to open to the plugin, as module/package. */
  @Parameter List<String> addOpens;

  /** Whether the plugin uses JNI or the foreign function API. */
  @Parameter Boolean enableNativeAccess;

  /** For Maven, since no field can have this parameter's name. */
  public void setPrivate(Boolean value) {
    isPrivate = value;
  }

  @Override
  void perform() throws IOException, InterruptedException, MojoFailureException {
    if (!project.getPackaging().equals("pandora-plugin")) {
      throw new MojoFailureException(
          "a plugin's POM needs <packaging>pandora-plugin</packaging>, and <extensions>true"
              + "</extensions> on pandora-maven-plugin. Add them to "
              + project.getFile());
    }
    File jar = built(project.getBuild().getFinalName() + ".jar");
    call("plugin", classes(), jar);
    project.getArtifact().setFile(jar);
    // Under the goal run, this project is a forked copy, and other modules look at the original.
    for (MavenProject module : session.getProjects()) {
      if (module.equals(project)) {
        module.getArtifact().setFile(jar);
      }
    }
    publishAsJar();
  }

  /** In the local repository, Gradle takes a packaging for the file's extension, and finds none. */
  private void publishAsJar() throws IOException {
    // This charset keeps every byte, whichever one the POM is in.
    String pom = new String(Files.readAllBytes(project.getFile().toPath()), ISO_8859_1);
    String asJar = pom.replaceAll("<packaging>\\s*pandora-plugin\\s*<", "<packaging>jar<");
    File published = work("published.pom");
    Files.write(published.toPath(), asJar.getBytes(ISO_8859_1));
    project.setPomFile(published);
  }
}
