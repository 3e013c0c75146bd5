package io.pandora.gradle;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import org.gradle.api.Action;
import org.gradle.api.Project;
import org.gradle.api.Task;
import org.gradle.api.file.FileCollection;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.JavaExec;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.api.tasks.testing.Test;
import org.gradle.api.tasks.testing.junitplatform.JUnitPlatformOptions;
import org.gradle.process.CommandLineArgumentProvider;

/** Serves the JVMs that start on a plain class path: tests, and the runs of an IDE. */
final class Launches {
  private static final String POOL_FACTORY =
      "java.util.concurrent.ForkJoinPool.common.threadFactory";

  private Launches() {}

  static void wire(Project project, Planner planner, TaskProvider<PandoraPrepare> prepare) {
    FileCollection options = project.files(prepare);
    project
        .getTasks()
        .withType(Test.class)
        .configureEach(
            test -> {
              test.getJvmArgumentProviders().add(new JvmOptions(options));
              // Gradle's worker makes the common pool before JUnit's listener could name this.
              test.systemProperty(POOL_FACTORY, "io.pandora.launcher.CommonPoolThreads");
              // A launch derives the boundary from these, and the class path does not show them.
              test.getInputs()
                  .property(
                      "pandora.facts", project.provider(() -> planner.facts().withoutPaths()));
              test.getInputs()
                  .files(project.provider(() -> planner.facts().downloads()))
                  .withPropertyName("pandora.libraries")
                  .withPathSensitivity(PathSensitivity.NAME_ONLY);
              test.getInputs()
                  .files(project.provider(planner.own::binary))
                  .withPropertyName("pandora.binary")
                  .withPathSensitivity(PathSensitivity.NONE);
              test.doFirst(new WarnOfFlatTests());
            });
    project
        .getTasks()
        .withType(JavaExec.class)
        .configureEach(
            run -> {
              // One that generates code runs before the classes, and must not wait for them.
              Callable<Object> ifOfApp =
                  () -> runsApp(run, project, planner) ? options : Collections.emptyList();
              run.getJvmArgumentProviders().add(new JvmOptions(project.files(ifOfApp)));
              if (run.getName().equals("run") || run.getName().equals("bootRun")) {
                run.doFirst(new WarnOfFlatRun());
              }
            });
  }

  private static boolean runsApp(JavaExec run, Project project, Planner planner) {
    String classes = planner.main().getClassesTaskName();
    return run.getClasspath()
        .getBuildDependencies()
        .getDependencies(run)
        .contains(project.getTasks().getByName(classes));
  }

  private static boolean has(FileCollection classPath, String artifact) {
    return classPath.getFiles().stream().anyMatch(it -> it.getName().startsWith(artifact + "-"));
  }

  /** The options that pandoraPrepare has written. */
  public static final class JvmOptions implements CommandLineArgumentProvider {
    private final FileCollection file;

    JvmOptions(FileCollection file) {
      this.file = file;
    }

    /** Empty for a JVM that does not run the app. */
    @InputFiles
    @PathSensitive(PathSensitivity.NONE)
    public FileCollection getFile() {
      return file;
    }

    /** An IDE may ask before any task has run. */
    @Override
    public Iterable<String> asArguments() {
      if (file.isEmpty() || !file.getSingleFile().isFile()) {
        return Collections.emptyList();
      }
      try {
        List<String> options = new ArrayList<>(Files.readAllLines(file.getSingleFile().toPath()));
        // A build file may have moved the class folders, from which a launch would find this one.
        options.add("-Dio.pandora.notes=" + file.getSingleFile().getParent());
        return options;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private static final class WarnOfFlatTests implements Action<Task> {
    @Override
    public void execute(Task task) {
      Test test = (Test) task;
      if (!(test.getOptions() instanceof JUnitPlatformOptions)) {
        warn(task, "Only the JUnit Platform is isolated. Call useJUnitPlatform() in the task.");
      } else if (!has(test.getClasspath(), OwnArtifacts.JUNIT.name)) {
        warn(task, "Give it the runtimeClasspath of a source set with \"test\" in its name.");
      }
    }
  }

  private static final class WarnOfFlatRun implements Action<Task> {
    @Override
    public void execute(Task task) {
      if (!has(((JavaExec) task).getClasspath(), "pandora-boot")) {
        warn(task, "Use pandoraRun, or call PandoraBootstrap.run in main.");
      }
    }
  }

  private static void warn(Task task, String fix) {
    task.getLogger().warn("pandora: warning: {} runs with no isolation. {}", task.getPath(), fix);
  }
}
