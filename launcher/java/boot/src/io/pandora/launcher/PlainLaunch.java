package io.pandora.launcher;

import io.pandora.launcher.PlainClassPath.Entry;
import io.pandora.launcher.PlainClassPath.Kind;
import java.io.File;
import java.net.URL;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringTokenizer;

/** Sorts a plain class path into the app and its sar, and hands both to the container. */
final class PlainLaunch {
  private enum Purpose {
    APP,
    TESTS
  }

  final Installation installed;

  /** The entries of the JVM's class path that the container takes over. */
  private final List<URL> hidden = new ArrayList<>();

  /** Of those, the app's own. */
  private final List<File> app = new ArrayList<>();

  /** {@code place} is the folder or jar of the main class. */
  static PlainLaunch ofApp(String mainClass, File place) throws Refusal {
    return new PlainLaunch(
        new PlainClassPath(), place, mainClass, Purpose.APP, /* launcher= */ null);
  }

  static PlainLaunch ofTests() throws Refusal {
    PlainClassPath path = new PlainClassPath();
    return new PlainLaunch(path, path.firstModule(), "", Purpose.TESTS, /* launcher= */ null);
  }

  /**
   * {@code launcher} is on the boot class path. It carries a container, and lies beside the notes.
   */
  static PlainLaunch ofBuildTool(File launcher) throws Refusal {
    PlainClassPath path = new PlainClassPath();
    Purpose purpose = Boolean.getBoolean(PandoraBootstrap.UNDER_TEST) ? Purpose.TESTS : Purpose.APP;
    return new PlainLaunch(path, path.firstModule(), "", purpose, launcher);
  }

  private PlainLaunch(
      PlainClassPath path, File module, String mainClass, Purpose purpose, File launcher)
      throws Refusal {
    refuseNamedModules();
    // Updating the notes starts a process, and with that the JDK makes its common pool.
    CommonPoolThreads.install(ClassLoader.getSystemClassLoader());
    BuildNotes prepared =
        launcher == null ? BuildNotes.of(module) : BuildNotes.in(launcher.getParent(), module);
    // A build tool that starts the JVM has just run the goal.
    if (launcher == null) {
      prepared.refuseIfStale();
    }
    BuildNotes notes = prepared.upToDate();
    Set<String> moved = notes.all("moved");
    if (purpose == Purpose.TESTS) {
      moved.removeAll(notes.all("kept-for-tests"));
    }
    List<File> artifacts = new ArrayList<>();
    if (notes.file("plugins") != null) {
      artifacts.add(notes.file("plugins"));
    }
    for (Entry entry : path.entries) {
      // What is not hidden is seen by every loader, as one copy, like an agent's jar.
      if (entry.kind == Kind.TEST_RUNNER && purpose == Purpose.TESTS && launcher == null) {
        continue;
      }
      hidden.add(entry.url);
      if (entry.kind == Kind.LAUNCHER && launcher != null) {
        continue;
      }
      File artifact = entry.kind == Kind.ARTIFACT ? entry.file : builtFrom(entry.file, module);
      if (artifact != null) {
        artifacts.add(artifact);
      } else if (entry.kind != Kind.POINTER && !moved.contains(nameOf(entry.file))) {
        app.add(entry.file);
      }
    }
    addMissing(notes.files("added"), path);
    if (purpose == Purpose.TESTS) {
      addMissing(notes.files("added-for-tests"), path);
    }
    if (launcher != null) {
      artifacts.add(launcher);
    }
    installed = Installation.ofClassPath(module, mainClass, artifacts);
    if (installed.location == null && !installed.bundled.folders("").contains("lib")) {
      throw new Refusal(
          "the class path holds no container.\n"
              + "Add io.pandora:pandora-container to it, or name a sar in -Dpandora.location.");
    }
  }

  /** On an IDE's class path, an isolated dependency may have chosen a version for the app. */
  private void addMissing(List<File> own, PlainClassPath path) {
    Set<String> present = new HashSet<>();
    for (Entry entry : path.entries) {
      present.add(nameOf(entry.file));
    }
    for (File file : own) {
      if (present.add(nameOf(file))) {
        app.add(file);
      }
    }
  }

  /** A jar goes by its name, since an IDE may have a repository of its own. */
  private static String nameOf(File entry) {
    return entry.isDirectory() ? entry.getPath() : entry.getName();
  }

  /** For a plugin's module that is open in the IDE, the class path has its classes, not its jar. */
  private static File builtFrom(File entry, File module) throws Refusal {
    boolean otherModule = entry.isDirectory() && !isBeside(entry, module);
    return otherModule ? BuildNotes.of(entry).file("artifact") : null;
  }

  private static boolean isBeside(File one, File other) {
    return one.getParentFile() != null && one.getParentFile().equals(other.getParentFile());
  }

  /** To the container, the JVM's own modules are the JDK, so nothing in them could be isolated. */
  private static void refuseNamedModules() throws Refusal {
    String path = System.getProperty("jdk.module.path", "");
    for (StringTokenizer each = new StringTokenizer(path, File.pathSeparator);
        each.hasMoreTokens(); ) {
      File folder = new File(each.nextToken());
      if (new File(folder, "module-info.class").isFile()) {
        throw new Refusal(
            folder
                + " is on the module path, where it cannot be isolated.\n"
                + "Put it on the class path. For Surefire, set useModulePath to false,"
                + " and for Gradle, modularity.inferModulePath.");
      }
    }
  }

  ContainerCall newCall() throws Refusal {
    app.addAll(Installation.extraJars());
    return ContainerCall.forPlainClassPath(installed, hidden, app);
  }

  /** Has the container make the loaders, and puts the app's in place of the JVM's own. */
  ContainerCall makeLoaders() throws Refusal {
    ContainerCall call = newCall();
    // Not under the system loader, which has the copy of the API that the app was compiled with.
    call.send(ClassLoader.getSystemClassLoader().getParent());
    call.makeAppCurrent();
    return call;
  }

  /**
   * As {@link #makeLoaders}, for the JUnit listener. A project may pair the listener with another
   * release of this jar, so all that it links to stays as it is: this method, {@link #ofTests},
   * {@code SarLauncher.startPlugins}, {@link Refusal} and two members of {@link PandoraBootstrap}.
   */
  Map<String, Object> enter() throws Refusal {
    return makeLoaders().rawReply();
  }
}
