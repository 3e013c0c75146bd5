package io.pandora.launcher;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.util.Map;

/**
 * The {@code Main-Class} of a packaged app. It finds the files, hands them to the sar's container
 * and calls the app's {@code main}. Not API, but for its name.
 *
 * <p>The properties named {@code io.pandora.*} are notes from {@code pandora run} and {@code
 * pandora train}. Each is cleared as it is read, so that the app does not see it.
 */
public final class SarLauncher {
  private static final String TRAINING = "io.pandora.training";

  /** A note from {@link ExplodedLauncher}. */
  static final String READS_LOADER_PATH = "io.pandora.loader-path";

  /** The app's jar, where the JVM runs a training's copy of its root. */
  static final String TRAINED_APP = "io.pandora.app";

  private static final long STARTED = System.nanoTime();

  private SarLauncher() {}

  /** Launches the app. What its {@code main} throws is thrown on. */
  public static void main(String[] args) throws Throwable {
    WarmUp warmUp = new WarmUp();
    warmUp.start();
    ContainerCall call;
    MainMethod main;
    try {
      URL launcher = SarLauncher.class.getProtectionDomain().getCodeSource().getLocation();
      String mode = System.getProperty("jarmode", "");
      if (!mode.isEmpty()) {
        JarMode.run(mode, fileOf(launcher), args);
        return;
      }
      String trainedOn = System.clearProperty("io.pandora.start");
      TrainedStart trained = trainedOn != null ? new TrainedStart(launcher, trainedOn) : null;
      Installation installed = install(launcher);
      boolean isInDevelopment = useCompilersFolder(installed);
      call = ContainerCall.forPackagedApp(installed, launcher);
      if (installed.manifest.getValue(ImageClassPath.ATTRIBUTE) != null) {
        ImageClassPath.takeOver(installed.jar, call);
      }
      if (isInDevelopment) {
        call.markAsDevelopment();
      }
      main = prepare(installed, call, trained);
      warmUp.await();
      call.startPlugins();
    } catch (Refusal refusal) {
      refusal.showAndExit();
      return;
    }
    try {
      main.invoke(args);
    } catch (Throwable thrown) {
      Afterword.prepare(thrown, call);
      throw thrown;
    }
  }

  /** A build tool's run names that folder, so that DevTools can watch it. */
  private static boolean useCompilersFolder(Installation installed) {
    String folder = System.clearProperty("io.pandora.classes");
    if (folder != null) {
      installed.app.files.put("classes", new File(folder));
      installed.app.classStamps = null;
    }
    return folder != null;
  }

  /** {@code trained} is null unless the JVM was started from a training's start jar. */
  private static MainMethod prepare(
      Installation installed, ContainerCall call, TrainedStart trained) throws Throwable {
    String probe = System.clearProperty("io.pandora.probe");
    if (System.clearProperty(READS_LOADER_PATH) != null
        || installed.manifest.getValue("Pandora-Loader-Path") != null) {
      LoaderSettings settings = new LoaderSettings(installed);
      installed.mainClass = settings.mainClassOr(installed.mainClass);
      call.putAhead(settings.path());
    }
    String stopFile = System.clearProperty("io.pandora.stop");
    if (stopFile != null) {
      StopFile.watch(new File(stopFile));
    }
    call.timeFrom(STARTED);
    if (probe == null) {
      boolean isTrained = System.getProperty(TRAINING) != null;
      chooseHotClasses(installed.cache, call);
      if (mayPreload(installed)) {
        call.preload(/* links= */ isTrained);
      }
    } else {
      call.askForPlan();
    }
    String objection = makeLoaders(installed, call, trained);
    if (!call.hasPutAhead()) {
      throw new Refusal("this sar's container is too old for loader.path or Jib. Use a newer sar.");
    }
    if (probe != null) {
      MainMethod.find(installed, call.appLoader());
      TrainedStart.answerProbe(new File(probe), installed, call, objection);
    }
    String agent = installed.manifest.getValue("Pandora-Launcher-Agent");
    if (agent != null) {
      LauncherAgent.start(agent.trim(), call.appLoader());
    }
    return MainMethod.find(installed, call.appLoader());
  }

  /** After training, the JVM runs a copy of the jar's root, and properties name the jar and sar. */
  private static Installation install(URL launcher) throws Refusal {
    String trainedApp = System.clearProperty(TRAINED_APP);
    String trainedSar = System.clearProperty("io.pandora.location");
    if (trainedSar != null) {
      Installation.offerLocation(trainedSar);
    }
    Installation installed =
        Installation.ofJar(
            trainedApp == null ? fileOf(launcher) : TrainedApp.insteadOf(new File(trainedApp)));
    if (trainedApp != null) {
      installed.checkManifestOf(fileOf(launcher));
    }
    installed.addExtraJars();
    return installed;
  }

  private static void chooseHotClasses(Cache cache, ContainerCall call) {
    String trainingOutput = System.clearProperty("io.pandora.record");
    String trained = System.clearProperty(TRAINING);
    boolean unpackedByRun = System.clearProperty("io.pandora.cold") != null;
    if (trainingOutput != null) {
      call.recordTraining(new File(trainingOutput));
    } else if (trained != null) {
      call.readHotClasses(new File(trained));
    } else if (cache.hotClasses != null) {
      // A warm launch writes nothing, and of several cold ones, only one can make the folder.
      boolean isCold = unpackedByRun || cache.filesWritten > 0;
      if (isCold && PrivateFolder.claim(cache.hotClasses)) {
        call.recordHotClasses(cache.hotClasses);
      } else if (cache.isExact) {
        call.readAppsHotClasses(cache.hotClasses);
      } else {
        call.readHotClasses(cache.hotClasses);
      }
    }
  }

  /**
   * The build has looked for code that attaches an agent or defines a class. It has not seen a sar
   * on the server, nor any jar that is added at launch.
   */
  private static boolean mayPreload(Installation installed) throws Refusal {
    return "true".equals(installed.manifest.getValue("Pandora-Preload"))
        && Runtime.getRuntime().availableProcessors() > 1
        && !"false".equalsIgnoreCase(Installation.setting("pandora.preload", "PANDORA_PRELOAD"))
        && installed.location == null
        && Installation.extraJars().isEmpty()
        && installed.manifest.getValue("Pandora-Launcher-Agent") == null
        && System.getProperty("jdk.attach.allowAttachSelf") == null;
  }

  /**
   * Has the container make the loaders, and puts the app's in place of the JVM's own. Returns why a
   * trained start does without the JVM's own loader, or null.
   */
  private static String makeLoaders(
      Installation installed, ContainerCall call, TrainedStart trained) throws Refusal {
    ClassLoader system = ClassLoader.getSystemClassLoader();
    if (trained != null && trained.hasJvmLoader()) {
      return trained.makeLoaders(installed, call);
    }
    String objection = trained == null ? null : trained.stepBack(call);
    // By name, which spares every other launch the loading of that class.
    if (system.getClass().getName().equals("io.pandora.launcher.SystemLoader")) {
      ((SystemLoader) system).becomeAppLoader(call);
    } else {
      call.send(system);
      call.makeAppCurrent();
    }
    return objection;
  }

  /** For the JUnit listener; see {@code PlainLaunch.enter}. */
  static void startPlugins(Map<String, Object> rawReply) throws Refusal {
    ContainerCall.startPlugins(rawReply);
  }

  private static File fileOf(URL source) throws Refusal {
    try {
      return new File(source.toURI()).getCanonicalFile();
    } catch (URISyntaxException | IOException e) {
      throw new Refusal("cannot find the app's jar at " + source + ": " + e.getMessage());
    }
  }
}
