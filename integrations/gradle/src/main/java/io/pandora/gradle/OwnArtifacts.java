package io.pandora.gradle;

import io.pandora.protocol.Binary;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import org.gradle.api.GradleException;
import org.gradle.api.Project;
import org.gradle.api.artifacts.ConfigurationContainer;
import org.gradle.api.artifacts.ResolveException;

/** The binary, which comes from where this plugin came from. */
final class OwnArtifacts {
  private static final String VERSION = version();

  private static final List<String> PLATFORMS =
      Arrays.asList(
          "linux-x86_64", "linux-aarch_64", "osx-x86_64", "osx-aarch_64", "windows-x86_64");

  private final Project project;
  private File binary;

  OwnArtifacts(Project project) {
    this.project = project;
  }

  File binary() {
    if (binary == null) {
      binary = resolve(binaryFor(Binary.platform())).iterator().next();
    }
    return binary;
  }

  /** For a team's checksums, which must hold on each member's machine. */
  void fetchEveryBinary() {
    for (String platform : PLATFORMS) {
      try {
        resolve(binaryFor(platform));
      } catch (GradleException e) {
        project.getLogger().info("pandora: this release has no binary for {}", platform);
      }
    }
  }

  private static Coordinates binaryFor(String platform) {
    return new Coordinates("io.pandora", "pandora", "exe", platform, VERSION);
  }

  /** A repository holds files with no permissions. */
  static File executable(File binary) {
    if (!binary.canExecute() && !binary.setExecutable(true, false)) {
      throw new GradleException("cannot make " + binary + " executable. Run `chmod +x` on it.");
    }
    return binary;
  }

  private Set<File> resolve(Coordinates coordinates) {
    List<ConfigurationContainer> sources = new ArrayList<>();
    sources.add(project.getBuildscript().getConfigurations());
    // A convention plugin or a parent project may have brought this plugin in.
    sources.add(project.getConfigurations());
    for (Project above = project.getParent(); above != null; above = above.getParent()) {
      sources.add(above.getBuildscript().getConfigurations());
    }
    ResolveException first = null;
    for (ConfigurationContainer source : sources) {
      try {
        return source
            .detachedConfiguration(coordinates.toDependency(project.getDependencies()))
            .getFiles();
      } catch (ResolveException e) {
        first = first == null ? e : first;
      }
    }
    // Given a cause, Gradle would print that in place of this message.
    throw new GradleException(
        String.format(
            "no repository of %s has %s. %s Then list that repository, or mavenLocal(), among the"
                + " project's.%n%s",
            project, coordinates, Binary.waysToGetOne(), first.getCause().getMessage()));
  }

  private static String version() {
    String name = "/META-INF/maven/io.pandora/pandora-gradle-plugin/pom.properties";
    try (InputStream in = OwnArtifacts.class.getResourceAsStream(name)) {
      Properties properties = new Properties();
      properties.load(in);
      return properties.getProperty("version");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
