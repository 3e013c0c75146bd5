package io.pandora.launcher;

import java.io.File;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The launcher's one call to the container: fill in the request, {@link #send} it, read the reply.
 *
 * <p>The two sides may be of different releases, so both messages are maps of JDK types, whose keys
 * are frozen. docs/formats.md lists them. They are spelt only here, and those of a host's later
 * steps only in {@link SharedSar}. Request and reply are one class, to spare a start a class load.
 */
final class ContainerCall {
  private static final int PACKAGED_APP = 1;
  private static final int PLAIN_CLASS_PATH = 2;
  private static final int MANY_APPS = 3;

  private static final String RELEASED_REFUSAL = "io.pandora.container.Refusal";

  private final Installation installed;
  private final Map<String, Object> request = new HashMap<>();
  private final List<File> ahead = new ArrayList<>();
  private final List<URL> hidden;
  private Map<String, Object> reply;
  private long launchNanos = System.nanoTime();

  private ContainerCall(int protocol, Installation installed, List<URL> hidden) {
    this.installed = installed;
    request.put("protocol", protocol);
    this.hidden = new ArrayList<>(hidden);
    request.put("origin", this.hidden);
    describeApp(installed, request);
    if (installed.location != null) {
      request.put("location", encode(installed.location));
    }
  }

  /** {@code launcher} is the jar that the JVM was started with, which the app must not see. */
  static ContainerCall forPackagedApp(Installation installed, URL launcher) {
    return new ContainerCall(PACKAGED_APP, installed, Collections.singletonList(launcher));
  }

  /**
   * Activates the plugins that the class path carries or, if it carries none, all of the sar's.
   *
   * @param hidden the entries of the JVM's class path that no loader may show as they are
   * @param classPath the app's own jars and folders
   */
  static ContainerCall forPlainClassPath(
      Installation installed, List<URL> hidden, List<File> classPath) {
    ContainerCall call = new ContainerCall(PLAIN_CLASS_PATH, installed, hidden);
    call.request.put("classPath", classPath);
    Set<String> plugins = installed.bundled.folders("plugins/");
    if (!plugins.isEmpty()) {
      call.request.put("plugins", new ArrayList<>(plugins));
    }
    return call;
  }

  /** {@code libraries} are the host's own jars, which the shared plugins may import from. */
  static ContainerCall forManyApps(Installation installed, List<URL> hidden, List<File> libraries) {
    ContainerCall call = new ContainerCall(MANY_APPS, installed, hidden);
    call.request.put("classPath", libraries);
    return call;
  }

  /** Puts these jars and folders before all of the app's so far. See {@link #hasPutAhead}. */
  void putAhead(List<File> entries) {
    ahead.addAll(0, entries);
    request.put("ahead", ahead);
  }

  /** False if there are such entries, and the container is of a release that ignores them. */
  boolean hasPutAhead() {
    return ahead.isEmpty() || reply.containsKey("ahead");
  }

  /** More entries of the JVM's class path that no loader may show as they are. */
  void hide(List<URL> entries) {
    hidden.addAll(entries);
  }

  /** Lets tools for developers act as they do in an IDE. */
  void markAsDevelopment() {
    request.put("development", true);
  }

  /** Reads classes from a folder that an earlier launch recorded. */
  void readHotClasses(File folder) {
    request.put("hotClasses", folder);
  }

  /** The same for the app's own jars alone, where the plugins are pinned. */
  void readAppsHotClasses(File folder) {
    request.put("appsHotClasses", folder);
  }

  /** Has a thread load the hot classes ahead of their use. */
  void preload(boolean links) {
    request.put("preload", links ? "link" : "load");
  }

  /** Records the classes that this launch loads, for later ones. */
  void recordHotClasses(File folder) {
    request.put("record", folder);
  }

  /** Records them as the training run of {@code pandora train}. */
  void recordTraining(File folder) {
    request.put("train", folder);
  }

  /** Has the app meet this loader wherever it would meet the container's. */
  void showAppLoaderAs(ClassLoader visibleLoader) {
    request.put("face", visibleLoader);
  }

  /** Leaves the app's own classes to a function that gives one by name, or null. */
  void defineAppClassesWith(Function<String, Class<?>> definer) {
    request.put("definer", definer);
  }

  /** Offers the steps by which the JVM's own loader can become the app's. */
  void offerJvmLoader(BiFunction<String, Object[], Object> steps) {
    request.put("jvmLoader", steps);
  }

  /** Asks which of the app's jars the JVM's own loader could take. See {@link #plan}. */
  void askForPlan() {
    request.put("plan", true);
  }

  /** Null after an objection. */
  String plan() {
    return (String) reply.get("plan");
  }

  /** Why the container does without the JVM's own loader, or null. */
  String objectionToJvmLoader() {
    return (String) reply.get("objection");
  }

  /** Has a guest's {@code System.exit} and the like act on that guest alone. */
  void confineGuests() {
    request.put("guests", true);
  }

  /** Says how long the shutdown hooks of a host's app or plugin may take. */
  void limitStopsTo(long seconds) {
    request.put("stopSeconds", seconds);
  }

  /** Says when the launcher began, for the times that {@code pandora.verbose} shows. */
  void timeFrom(long nanoTime) {
    launchNanos = nanoTime;
  }

  /** Loads the sar's container under {@code parent}, and has it make the loaders. */
  void send(ClassLoader parent) throws Refusal {
    if (!System.getProperty("pandora.verbose", "false").equals("false")) {
      request.put("verbose", new long[] {launchNanos, System.nanoTime()});
    }
    sendTo(ContainerLoader.newContainer(installed, parent));
  }

  void sendTo(Function<Map<String, Object>, Map<String, Object>> container) throws Refusal {
    try {
      reply = container.apply(request);
    } catch (IllegalArgumentException thrown) {
      throw refusalOrRethrow(thrown, container);
    }
  }

  ClassLoader containerLoader() {
    return reply.get("loader").getClass().getClassLoader();
  }

  ClassLoader appLoader() {
    return (ClassLoader) reply.get("loader");
  }

  /** The loader for a host's threads that are no app's. It may change when a plugin stops. */
  ClassLoader contextLoader() {
    Supplier<?> current = (Supplier<?>) reply.get("contextLoader");
    return current != null ? (ClassLoader) current.get() : appLoader();
  }

  /** The app's jars and folders, as {@code java.class.path} lists them. */
  String appClassPath() {
    return (String) reply.get("classPath");
  }

  /** Takes the steps of {@link SharedSar}. Only a call for many apps has one. */
  @SuppressWarnings("unchecked") // The protocol fixes the type.
  BiFunction<String, Map<String, Object>, Object> server() {
    return (BiFunction<String, Map<String, Object>, Object>) reply.get("server");
  }

  /** The reply as it came. Only the JUnit listener takes it so; see {@code PlainLaunch.enter}. */
  Map<String, Object> rawReply() {
    return reply;
  }

  /** Puts the app's loader and class path where libraries look for the JVM's own. */
  void makeAppCurrent() {
    makeAppCurrent(appLoader());
  }

  /** The same, for an app whose code meets another loader than the container's. */
  void makeAppCurrent(ClassLoader visibleLoader) {
    System.setProperty("java.class.path", appClassPath());
    Thread.currentThread().setContextClassLoader(visibleLoader);
    CommonPoolThreads.install(visibleLoader);
  }

  void startPlugins() throws Refusal {
    startPlugins(reply);
  }

  static void startPlugins(Map<String, Object> rawReply) throws Refusal {
    Runnable start = (Runnable) rawReply.get("start");
    try {
      start.run();
    } catch (IllegalArgumentException thrown) {
      throw refusalOrRethrow(thrown, start);
    }
  }

  /**
   * Tells a container's refusal from its bug, which is thrown on with its stack trace.
   *
   * <p>A container lets out no {@code IllegalArgumentException} but a refusal. The exception is
   * release 0.1.0, which lets out any, and whose refusals are known by their class.
   *
   * @param callee the container's object that threw
   */
  static Refusal refusalOrRethrow(IllegalArgumentException thrown, Object callee) {
    Class<?> refusalType;
    try {
      refusalType = Class.forName(RELEASED_REFUSAL, false, callee.getClass().getClassLoader());
    } catch (ClassNotFoundException laterRelease) {
      refusalType = IllegalArgumentException.class;
    }
    if (!refusalType.isInstance(thrown)) {
      throw thrown;
    }
    return new Refusal(thrown.getMessage());
  }

  /** Adds the keys that say what an app is made of. */
  static void describeApp(Installation installed, Map<String, Object> request) {
    request.put("mainClass", installed.mainClass);
    request.put("app", encode(installed.app));
    request.put("bundled", encode(installed.bundled));
  }

  static Map<String, Object> encode(Tree tree) {
    Map<String, Object> encoded = new HashMap<>();
    encoded.put("origin", tree.origin);
    encoded.put("files", tree.files);
    encoded.put("stamps", tree.stamps);
    if (tree.classStamps != null) {
      encoded.put("classStamps", tree.classStamps);
    }
    if (tree.repair != null) {
      encoded.put("repair", tree.repair);
    }
    return encoded;
  }
}
