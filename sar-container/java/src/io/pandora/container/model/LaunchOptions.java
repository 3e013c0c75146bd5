package io.pandora.container.model;

import java.io.File;
import java.net.URL;
import java.util.List;
import java.util.Map;

/**
 * The part of the launcher's request that holds for the whole JVM. docs/formats.md has the keys.
 */
public final class LaunchOptions {
  private static final Integer PACKAGED_APP = 1;
  private static final Integer PLAIN_CLASS_PATH = 2;
  private static final Integer MANY_APPS = 3;
  private static final long DEFAULT_STOP_SECONDS = 60;

  /** Whether this JVM holds many apps, and so decides by itself when plugins stop. */
  public final boolean isHost;

  /** Whether a lone app runs from a plain class path, as in an IDE or a test. */
  public final boolean isDevelopment;

  /** Whether calls that would claim the whole JVM, such as {@code System.exit}, are redirected. */
  public final boolean confinesGuests;

  /** How long the shutdown hooks of a host's app or plugin may take. */
  public final long stopSeconds;

  /** The class path that the JVM was started with. */
  public final List<URL> hiddenClassPath;

  /** The folder of hot classes that an earlier launch wrote, or null. */
  public final File hotClassesToRead;

  /** Hot classes are checked by their CRC alone, so a pinned plugin takes none. */
  public final boolean hasPinnedPlugins;

  /** Whether the hot classes may be loaded ahead of their use. */
  public final boolean preloads;

  /** Whether they may be linked too, as a training has linked them all. */
  public final boolean linksAhead;

  /** The folder in which this launch writes the classes that it loads, or null. */
  public final File hotClassesToWrite;

  /** Whether this is a run of {@code pandora train}. */
  public final boolean isTraining;

  /**
   * When the launcher started and when it had unpacked, by {@code nanoTime}. Null if not verbose.
   */
  public final long[] launcherTimes;

  /** Refuses a protocol that is newer than this container. */
  @SuppressWarnings("unchecked") // The protocol fixes the types.
  public LaunchOptions(Map<String, Object> request) {
    Object protocol = request.get("protocol");
    isHost = MANY_APPS.equals(protocol);
    isDevelopment = PLAIN_CLASS_PATH.equals(protocol);
    if (!isHost && !isDevelopment && !PACKAGED_APP.equals(protocol)) {
      Object location = request.get("location");
      Tree sar = Tree.fromWire(location != null ? location : request.get("bundled"));
      throw new Refusal(
          sar.origin + " has a container that is older than this app's launcher. Use a newer sar.");
    }
    confinesGuests = request.containsKey("guests");
    stopSeconds = (Long) request.getOrDefault("stopSeconds", DEFAULT_STOP_SECONDS);
    hiddenClassPath = (List<URL>) request.get("origin");
    hasPinnedPlugins = request.containsKey("appsHotClasses");
    hotClassesToRead = (File) request.get(hasPinnedPlugins ? "appsHotClasses" : "hotClasses");
    preloads = request.containsKey("preload");
    linksAhead = "link".equals(request.get("preload"));
    File training = (File) request.get("train");
    isTraining = training != null;
    hotClassesToWrite = isTraining ? training : (File) request.get("record");
    launcherTimes = (long[]) request.get("verbose");
  }

  public boolean isVerbose() {
    return launcherTimes != null;
  }
}
