package io.pandora.launcher;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * The {@code Main-Class} of a packaged app. It finds the files, hands them to the sar's container
 * and calls the app's {@code main}.
 *
 * <p>This code is frozen into every app jar, so it knows nothing of plugins or class lookup. It
 * uses no lambda, regular expression or stream, since each costs milliseconds in a cold JVM.
 */
public final class SarLauncher {
  /** The version of the call to the container. docs/formats.md describes it. */
  private static final int PROTOCOL = 1;

  private static final String CONTAINER = "io.pandora.container.Container";

  private static final long STARTED = System.nanoTime();

  private SarLauncher() {}

  /** Launches the app. What its {@code main} throws is thrown on. */
  public static void main(String[] args) throws Throwable {
    MainMethod main;
    try {
      main = prepare();
    } catch (Refusal refusal) {
      System.err.println("pandora: " + refusal.getMessage());
      System.exit(1);
      return;
    }
    main.invoke(args);
  }

  private static MainMethod prepare() throws Refusal {
    URL origin = SarLauncher.class.getProtectionDomain().getCodeSource().getLocation();
    Map<String, Object> request = new HashMap<>();
    // After `pandora train`, the JVM runs a copy of the jar's root, and these name the rest.
    String trainedApp = System.clearProperty("io.pandora.app");
    String training = System.clearProperty("io.pandora.training");
    String record = System.clearProperty("io.pandora.record");
    boolean unpackedByRun = System.clearProperty("io.pandora.cold") != null;
    String trainedSar = System.clearProperty("io.pandora.location");
    if (trainedSar != null) {
      Installation.offerLocation(trainedSar);
    }
    Installation installed =
        Installation.prepare(trainedApp == null ? fileOf(origin) : new File(trainedApp));
    if (trainedApp != null) {
      installed.checkOpensOf(fileOf(origin));
    }
    File hot = installed.cache.hotClasses;
    if (record != null) {
      request.put("train", new File(record));
    } else if (training != null) {
      request.put("hotClasses", new File(training));
    } else if (hot != null) {
      // A warm launch writes nothing, and of several cold ones, only one can make the folder.
      boolean isCold = unpackedByRun || installed.cache.written > 0;
      request.put(isCold && hot.mkdir() ? "record" : "hotClasses", hot);
    }
    request.put("protocol", PROTOCOL);
    request.put("origin", Collections.singletonList(origin));
    ClassLoader system = ClassLoader.getSystemClassLoader();
    // By name, which spares every other launch the loading of that class.
    if (system.getClass().getName().equals("io.pandora.launcher.SystemLoader")) {
      request.put("face", system);
      request.put("definer", ((SystemLoader) system).definer());
      system = system.getParent();
    }
    Map<String, Object> reply = enter(installed, request, system);
    MainMethod main = MainMethod.find(installed, (ClassLoader) reply.get("loader"));
    startPlugins(reply);
    return main;
  }

  /** Has the container make the loaders, and puts the app's in place of the JVM's own. */
  static Map<String, Object> enter(
      Installation installed, Map<String, Object> request, ClassLoader containersParent)
      throws Refusal {
    installed.addLibraries(request);
    Map<String, Object> reply = call(installed, request, containersParent);
    ClassLoader loader = (ClassLoader) reply.get("loader");
    String classPath = (String) reply.get("classPath");
    System.setProperty("java.class.path", classPath);
    if (request.containsKey("face")) {
      ((SystemLoader) request.get("face")).follow(loader, classPath);
    } else {
      Thread.currentThread().setContextClassLoader(loader);
      CommonPoolThreads.install(loader);
    }
    return reply;
  }

  static Map<String, Object> call(
      Installation installed, Map<String, Object> request, ClassLoader containersParent)
      throws Refusal {
    if (!System.getProperty("pandora.verbose", "false").equals("false")) {
      request.put("verbose", new long[] {STARTED, System.nanoTime()});
    }
    request.put("mainClass", installed.mainClass);
    request.put("app", installed.app.toWire());
    request.put("bundled", installed.bundled.toWire());
    if (installed.location != null) {
      request.put("location", installed.location.toWire());
    }
    Tree sar = installed.location != null ? installed.location : installed.bundled;
    try {
      return container(sar, containersParent).apply(request);
    } catch (IllegalArgumentException refused) {
      throw new Refusal(refused.getMessage());
    }
  }

  static void startPlugins(Map<String, Object> reply) throws Refusal {
    try {
      ((Runnable) reply.get("start")).run();
    } catch (IllegalArgumentException refused) {
      throw new Refusal(refused.getMessage());
    }
  }

  @SuppressWarnings("unchecked") // The protocol fixes the type.
  private static Function<Map<String, Object>, Map<String, Object>> container(
      Tree sar, ClassLoader parent) throws Refusal {
    try {
      Map<String, File> jars = new TreeMap<>();
      for (Map.Entry<String, File> file : sar.files.entrySet()) {
        if (file.getKey().startsWith("lib/") && file.getKey().endsWith(".jar")) {
          jars.put(file.getKey(), file.getValue());
        }
      }
      ContainerLoader loader = new ContainerLoader(new ArrayList<>(jars.values()), parent);
      return (Function<Map<String, Object>, Map<String, Object>>)
          Class.forName(CONTAINER, true, loader)
              .asSubclass(Function.class)
              .getConstructor()
              .newInstance();
    } catch (UnsupportedClassVersionError e) {
      throw new Refusal(sar.origin + ": its container " + MainMethod.needsNewerJava(e));
    } catch (IOException | ReflectiveOperationException | ClassCastException | LinkageError e) {
      throw new Refusal(
          sar.origin
              + " is not a whole sar: its lib/ folder holds no usable container.\n"
              + "Build one with `pandora sar`, and name it in -Dpandora.location.");
    }
  }

  private static File fileOf(URL source) throws Refusal {
    try {
      return new File(source.toURI()).getCanonicalFile();
    } catch (URISyntaxException | IOException e) {
      throw new Refusal("cannot find the app's jar at " + source + ": " + e.getMessage());
    }
  }
}
