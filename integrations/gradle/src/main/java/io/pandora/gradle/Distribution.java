package io.pandora.gradle;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.gradle.api.Project;
import org.gradle.api.distribution.DistributionContainer;
import org.gradle.api.file.CopySpec;
import org.gradle.api.file.FileCollection;
import org.gradle.api.file.FileTreeElement;
import org.gradle.api.plugins.JavaPlugin;
import org.gradle.api.specs.Spec;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.jvm.application.tasks.CreateStartScripts;

/** Has the application plugin's distribution hold the isolated jar in place of the class path. */
final class Distribution {
  private static final String LAUNCHER = "io.pandora.launcher.SarLauncher";

  private final Project project;
  private final Planner planner;
  private final TaskProvider<PandoraJar> jar;

  /** Empty unless the distribution is isolated. */
  private final FileCollection replaced;

  private boolean areScriptsChanged;

  private Distribution(Project project, Planner planner, TaskProvider<PandoraJar> jar) {
    this.project = project;
    this.planner = planner;
    this.jar = jar;
    this.replaced =
        ifIsolated(
            project.getTasks().named(JavaPlugin.JAR_TASK_NAME),
            project.getConfigurations().named(Configurations.RUNTIME));
  }

  static void wire(
      Project project, PandoraExtension extension, Planner planner, TaskProvider<PandoraJar> jar) {
    boolean isFlat = Stream.of("installDist", "distZip", "distTar").anyMatch(extension::allowsFlat);
    if (project.getPluginManager().hasPlugin("application") && !isFlat) {
      new Distribution(project, planner, jar).wire();
    }
  }

  private void wire() {
    CopySpec contents =
        project
            .getExtensions()
            .getByType(DistributionContainer.class)
            .getByName("main")
            .getContents();
    contents.exclude(new Among(replaced));
    contents.from(ifIsolated(jar), spec -> spec.into("lib"));
    project
        .getTasks()
        .named("startScripts", CreateStartScripts.class)
        .configure(task -> task.dependsOn((Callable<Object>) () -> changeScripts(task)));
  }

  private FileCollection ifIsolated(Object... files) {
    return project.files((Callable<Object>) () -> planner.hasPlugins() ? files : new Object[0]);
  }

  /** It runs once the task is scheduled, since the plan resolves the project. */
  private Object changeScripts(CreateStartScripts task) {
    if (planner.hasPlugins() && !areScriptsChanged) {
      areScriptsChanged = true;
      task.getMainClass().set(LAUNCHER);
      task.setClasspath(project.files(jar).plus(task.getClasspath().minus(replaced)));
      List<String> options = new ArrayList<>(planner.opens());
      if (!options.isEmpty()) {
        // The scripts may run on Java 8.
        options.add(0, "-XX:+IgnoreUnrecognizedVMOptions");
        task.getDefaultJvmOpts().forEach(options::add);
        task.setDefaultJvmOpts(options);
      }
    }
    return ifIsolated(jar);
  }

  private static final class Among implements Spec<FileTreeElement> {
    private final FileCollection files;

    Among(FileCollection files) {
      this.files = files;
    }

    @Override
    public boolean isSatisfiedBy(FileTreeElement element) {
      return element.getName().endsWith(".jar") && files.contains(element.getFile());
    }
  }
}
