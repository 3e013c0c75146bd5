package io.pandora.gradle;

import java.util.Arrays;
import org.gradle.api.GradleException;
import org.gradle.api.Project;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.artifacts.ConfigurationContainer;
import org.gradle.api.artifacts.ConfigurationPublications;
import org.gradle.api.plugins.BasePlugin;
import org.gradle.api.plugins.JavaPlugin;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.jvm.tasks.Jar;

/** The tasks that build a plugin, or a sar of plugins. */
final class PluginTasks {
  private final Project project;
  private final PandoraExtension extension;
  private final Planner planner;
  private final TaskProvider<PandoraPluginJar> jar;

  PluginTasks(Project project, PandoraExtension extension, Planner planner) {
    this.project = project;
    this.extension = extension;
    this.planner = planner;
    extension.pluginSettings().getName().convention(project.getName());
    extension
        .pluginSettings()
        .getVersion()
        .convention(project.provider(() -> project.getVersion().toString()));
    addConfiguration();
    jar = project.getTasks().register("pandoraPluginJar", PandoraPluginJar.class, this::setUpJar);
    project.getTasks().register("pandoraSar", PandoraSar.class, this::setUpSar);
  }

  /** The project has these dependencies as if by implementation, but passes none of them on. */
  private void addConfiguration() {
    ConfigurationContainer all = project.getConfigurations();
    Configuration packed = all.create(Graphs.IN_PLUGIN);
    packed.setDescription("The dependencies that the project's plugin holds.");
    packed.setCanBeConsumed(false);
    packed.setCanBeResolved(false);
    for (String name :
        Arrays.asList(
            Configurations.COMPILE,
            Configurations.RUNTIME,
            JavaPlugin.TEST_IMPLEMENTATION_CONFIGURATION_NAME)) {
      all.getByName(name).extendsFrom(packed);
    }
  }

  /** Makes the plugin the project's artifact, for other projects and for publishing. */
  void joinBuild() {
    project
        .getTasks()
        .named(JavaPlugin.JAR_TASK_NAME, Jar.class)
        .configure(plain -> plain.getArchiveClassifier().set("plain"));
    project.getTasks().named(BasePlugin.ASSEMBLE_TASK_NAME).configure(it -> it.dependsOn(jar));
    for (String name :
        Arrays.asList(
            JavaPlugin.API_ELEMENTS_CONFIGURATION_NAME,
            JavaPlugin.RUNTIME_ELEMENTS_CONFIGURATION_NAME)) {
      ConfigurationPublications outgoing =
          project.getConfigurations().getByName(name).getOutgoing();
      outgoing.getArtifacts().clear();
      // The class folders would show other projects what the plugin hides.
      outgoing.getVariants().clear();
      outgoing.artifact(jar.flatMap(PandoraPluginJar::getArchiveFile), it -> it.setClassifier(""));
    }
  }

  private void setUpJar(PandoraPluginJar task) {
    task.setDescription("Builds the plugin that the block pandora.plugin describes.");
    task.plannedBy(planner, this::factsOfPlugin);
    task.nameWith(".jar");
    task.getContents().from(planner.main().getOutput().getAsFileTree());
  }

  private Facts factsOfPlugin() {
    if (!extension.makesPlugin()) {
      throw new GradleException(
          project.getBuildFile() + " describes no plugin. Add pandora { plugin { } } to it.");
    }
    return planner.facts();
  }

  private void setUpSar(PandoraSar task) {
    task.setDescription("Packs a sar of the plugins that the project depends on.");
    task.plannedBy(planner, planner::facts);
    task.nameWith(".sar");
  }
}
