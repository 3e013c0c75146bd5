package io.pandora.gradle;

import org.gradle.api.GradleException;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.plugins.JavaPlugin;
import org.gradle.api.provider.Provider;
import org.gradle.util.GradleVersion;

/** The plugin {@code io.pandora}. docs/gradle.md describes it. */
public final class PandoraPlugin implements Plugin<Project> {
  private static final String OLDEST_GRADLE = "8.5";

  @Override
  public void apply(Project project) {
    if (GradleVersion.current().compareTo(GradleVersion.version(OLDEST_GRADLE)) < 0) {
      throw new GradleException("io.pandora needs Gradle " + OLDEST_GRADLE + " or later.");
    }
    project.getPluginManager().apply(JavaPlugin.class);
    PandoraExtension extension =
        project.getExtensions().create("pandora", PandoraExtension.class, project.getObjects());
    takeProperties(project, extension);
    Planner planner = new Planner(project, extension);
    AppTasks app = new AppTasks(project, extension, planner);
    PluginTasks plugin = new PluginTasks(project, extension, planner);
    // Only then is it known which of the two the project is, and what its source sets are.
    project.afterEvaluate(
        evaluated -> {
          if (extension.makesPlugin()) {
            plugin.joinBuild();
          } else {
            app.joinBuild();
          }
          Verification.wire(project, planner);
        });
  }

  /** Each is also the Gradle property pandora.NAME, for a build file that does not set it. */
  private static void takeProperties(Project project, PandoraExtension extension) {
    extension.getMainClass().convention(property(project, "mainClass"));
    extension.getLocation().convention(property(project, "location"));
    extension.getJdk().convention(property(project, "jdk"));
    extension.getThin().convention(flag(project, "thin"));
    extension.getStrict().convention(flag(project, "strict"));
    extension.getNoCheck().convention(flag(project, "noCheck"));
    extension
        .getBaseline()
        .convention(project.getLayout().getProjectDirectory().file(property(project, "baseline")));
  }

  private static Provider<String> property(Project project, String name) {
    return project.getProviders().gradleProperty("pandora." + name);
  }

  /** A bare -Ppandora.thin means true. */
  private static Provider<Boolean> flag(Project project, String name) {
    return property(project, name)
        .map(
            text -> {
              if (!text.matches("(?i)|true|false")) {
                throw new GradleException(
                    "pandora." + name + " is " + text + ". Write true or false.");
              }
              return !text.equalsIgnoreCase("false");
            });
  }
}
