package io.pandora.gradle;

import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.inject.Inject;
import org.gradle.api.Action;
import org.gradle.api.GradleException;
import org.gradle.api.Project;
import org.gradle.api.Task;
import org.gradle.api.file.ArchiveOperations;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.bundling.AbstractArchiveTask;
import org.gradle.api.tasks.bundling.Tar;
import org.gradle.api.tasks.bundling.Zip;

/** Fails a task that would leave a deployable with no isolation. */
@SuppressWarnings("JavaxInjectOnAbstractMethod") // Gradle implements it.
public abstract class FlatGuard implements Action<Task> {
  private static final String BY_A_VERSION = "End the conflict by a version: ";

  /** The tasks whose output is not looked into, each with what to do in its place. */
  private static final String[][] REFUSED = {
    {
      "bootWar",
      "For Tomcat, disable it and deploy the WAR of the task war. For java -jar, use bootJar."
    },
    {"nativeCompile", BY_A_VERSION + "a native image has one class loader."},
    {"quarkusAppPartsBuild", BY_A_VERSION + "Quarkus has its own class loader."},
  };

  /** The jars of the isolated libraries. */
  protected abstract ListProperty<File> getLibraries();

  protected abstract Property<Boolean> getHasPlugins();

  protected abstract Property<String> getAdvice();

  @Inject
  protected abstract ArchiveOperations getArchives();

  static void wire(Project project, PandoraExtension extension, Planner planner) {
    project
        .getTasks()
        .configureEach(
            task -> {
              String name = task.getName();
              String advice =
                  Arrays.stream(REFUSED)
                      .filter(it -> it[0].equals(name))
                      .map(it -> it[1])
                      .findAny()
                      .orElse(null);
              boolean isOpen =
                  (task instanceof Zip || task instanceof Tar)
                      && !name.equals("bootJar")
                      && !name.equals("war");
              if (extension.allowsFlat(name) || (advice == null && !isOpen)) {
                return;
              }
              FlatGuard guard = project.getObjects().newInstance(FlatGuard.class);
              guard.getLibraries().set(project.provider(planner::jarsOfIsolated));
              guard.getHasPlugins().set(project.provider(planner::hasPlugins));
              guard.getAdvice().set(advice);
              // An archive of an earlier build must not stay up to date.
              task.getInputs()
                  .property("pandora.isolated", project.provider(planner::namesOfIsolated));
              if (advice == null) {
                task.doLast(guard);
              } else {
                task.doFirst(guard);
              }
            });
  }

  static GradleException refusal(Task task, String problem, String advice) {
    return new GradleException(
        String.format(
            "%s %s with no isolation.%n%s%nIf it is meant to have none, add allowFlat(\"%s\") to"
                + " the block pandora.",
            task.getPath(), problem, advice, task.getName()));
  }

  @Override
  public void execute(Task task) {
    if (getAdvice().isPresent() && getHasPlugins().get()) {
      throw refusal(task, "would pack the app", getAdvice().get());
    } else if (getAdvice().isPresent() || getLibraries().get().isEmpty()) {
      return;
    }
    File archive = ((AbstractArchiveTask) task).getArchiveFile().get().getAsFile();
    Set<String> names = new HashSet<>();
    (task instanceof Tar ? getArchives().tarTree(archive) : getArchives().zipTree(archive))
        .visit(
            entry ->
                names.add(entry.getName().endsWith(".jar") ? entry.getName() : entry.getPath()));
    for (File library : getLibraries().get()) {
      if (names.contains(library.getName()) || isMerged(library, names)) {
        archive.delete();
        throw refusal(
            task,
            "packs " + library.getName(),
            "Ship the jar of pandoraJar in its place, or pack that jar in place of the"
                + " dependencies.");
      }
    }
  }

  /** The app may patch a few of a library's classes, so it takes most of them. */
  private boolean isMerged(File library, Set<String> names) {
    List<String> classes = new ArrayList<>();
    if (library.isFile()) {
      getArchives().zipTree(library).visit(entry -> classes.add(entry.getPath()));
    }
    classes.removeIf(it -> !it.endsWith(".class"));
    return 2 * classes.stream().filter(names::contains).count() > classes.size();
  }
}
