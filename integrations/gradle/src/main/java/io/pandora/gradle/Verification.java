package io.pandora.gradle;

import org.gradle.api.Project;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.SourceSetContainer;

/** Has {@code --write-verification-metadata} record what the plugin resolves on its own. */
final class Verification {
  private Verification() {}

  /** Gradle resolves each named configuration for that, and ours have no names. */
  static void wire(Project project, Planner planner) {
    if (project.getGradle().getStartParameter().getWriteDependencyVerifications().isEmpty()) {
      return;
    }
    Configuration trigger = project.getConfigurations().create("pandoraVerification");
    trigger.setCanBeConsumed(false);
    trigger.withDependencies(
        unused -> {
          planner.own.fetchEveryBinary();
          planner.factsWithServer();
          for (SourceSet each : project.getExtensions().getByType(SourceSetContainer.class)) {
            each.getCompileClasspath().getFiles();
            each.getRuntimeClasspath().getFiles();
          }
        });
  }
}
