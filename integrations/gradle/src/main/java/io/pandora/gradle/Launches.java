package io.pandora.gradle;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.gradle.api.Action;
import org.gradle.api.Project;
import org.gradle.api.Task;
import org.gradle.api.file.FileCollection;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.JavaExec;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.TaskInputs;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.api.tasks.testing.Test;
import org.gradle.process.CommandLineArgumentProvider;
import org.gradle.process.JavaForkOptions;

/** Isolates the JVMs that start on a plain class path: each Test and JavaExec that has the app. */
final class Launches {
  private static final String SYSTEM_LOADER = "-Djava.system.class.loader=";

  private final Project project;
  private final PandoraExtension extension;
  private final Planner planner;
  private final FileCollection options;

  private Launches(
      Project project, PandoraExtension extension, Planner planner, FileCollection options) {
    this.project = project;
    this.extension = extension;
    this.planner = planner;
    this.options = options;
  }

  static void wire(
      Project project,
      PandoraExtension extension,
      Planner planner,
      TaskProvider<PandoraPrepare> prepare) {
    Launches launches = new Launches(project, extension, planner, project.files(prepare));
    project
        .getTasks()
        .withType(Test.class)
        .configureEach(
            test -> {
              launches.isolate(test, test::getClasspath);
              launches.addInputs(test);
            });
    project
        .getTasks()
        .withType(JavaExec.class)
        .configureEach(run -> launches.isolate(run, run::getClasspath));
  }

  private <T extends Task & JavaForkOptions> void isolate(
      T task, Supplier<FileCollection> classPath) {
    // One that generates code runs before the classes, and must not wait for them.
    Callable<Object> ifOfApp =
        () -> hasApp(task, classPath.get()) ? options : Collections.emptyList();
    boolean isTest = task instanceof Test || task.getName().contains("Test");
    boolean isFlat = extension.allowsFlat(task.getName());
    task.getJvmArgumentProviders().add(new JvmOptions(project.files(ifOfApp), isTest, isFlat));
    task.doFirst(new RefuseOtherLoader());
  }

  private boolean hasApp(Task task, FileCollection classPath) {
    SourceSet main = planner.main();
    List<String> makers =
        Arrays.asList(
            main.getClassesTaskName(), main.getCompileJavaTaskName(), main.getJarTaskName());
    Set<? extends Task> needed = classPath.getBuildDependencies().getDependencies(task);
    return makers.stream().map(project.getTasks()::getByName).anyMatch(needed::contains);
  }

  /** A launch derives the boundary from these, and the class path does not show them. */
  private void addInputs(Test test) {
    TaskInputs inputs = test.getInputs();
    inputs.property("pandora.facts", project.provider(() -> planner.facts().withoutPaths()));
    inputs
        .files(project.provider(() -> planner.facts().downloads()))
        .withPropertyName("pandora.libraries")
        .withPathSensitivity(PathSensitivity.NAME_ONLY);
    inputs
        .files(project.provider(planner.own::binary))
        .withPropertyName("pandora.binary")
        .withPathSensitivity(PathSensitivity.NONE);
  }

  /** The options that pandoraPrepare has written. */
  public static final class JvmOptions implements CommandLineArgumentProvider {
    private final FileCollection file;
    private final boolean isTest;
    private final boolean isFlat;

    JvmOptions(FileCollection file, boolean isTest, boolean isFlat) {
      this.file = file;
      this.isTest = isTest;
      this.isFlat = isFlat;
    }

    /** Empty for a JVM that does not run the app. */
    @InputFiles
    @PathSensitive(PathSensitivity.NONE)
    public FileCollection getFile() {
      return file;
    }

    /** Whether the user has allowed the task to run with no isolation. */
    @Input
    public boolean isFlat() {
      return isFlat;
    }

    /** An IDE may ask before any task has run. */
    @Override
    public Iterable<String> asArguments() {
      if (file.isEmpty() || !file.getSingleFile().isFile()) {
        return Collections.emptyList();
      }
      try {
        String work = file.getSingleFile().getParent();
        List<String> options = new ArrayList<>(Files.readAllLines(file.getSingleFile().toPath()));
        options.replaceAll(it -> it.replace("{work}", work));
        options.add("-Dio.pandora.launcher.underTest=" + isTest);
        options.removeIf(it -> isFlat && !it.startsWith("--add-opens"));
        return options;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private static final class RefuseOtherLoader implements Action<Task> {
    @Override
    public void execute(Task task) {
      Stream<String> all = ((JavaForkOptions) task).getAllJvmArgs().stream();
      if (all.filter(it -> it.startsWith(SYSTEM_LOADER)).distinct().count() > 1) {
        throw FlatGuard.refusal(
            task, "would run", "Take the system class loader out of its options.");
      }
    }
  }
}
