package io.pandora.launcher;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The app, its bundled sar and the sar on the server, unpacked where they need to be. */
final class Installation {
  private static final String APP_DESCRIPTOR = "PANDORA-INF/conf/app.properties";
  private static final String OPENS = "Add-Opens";
  private static final String REBUILD = "Copy or build it again.";

  /** The deepest file of a sar is plugins/NAME/lib/2/x.jar. */
  private static final int SAR_DEPTH = 4;

  final File jar;
  final Tree app;
  final Tree bundled;

  /** Null if no sar on the server is named. */
  Tree location;

  String mainClass;

  final Cache cache;
  private String opens;

  private Installation(File jar, String origin, Cache cache) {
    this.jar = jar;
    this.cache = cache;
    this.app = new Tree(origin);
    this.bundled = new Tree(origin);
  }

  static Installation prepare(File jar) throws Refusal {
    return prepare(jar, null);
  }

  /**
   * Tries each place for the cache in turn. An app that lies in folders touches none.
   *
   * @param artifacts for an app on a plain class path, the jars that carry its sar; otherwise null
   */
  static Installation prepare(File jar, List<File> artifacts) throws Refusal {
    String origin = artifacts == null ? jar.getPath() : "the class path";
    StringBuilder failures = new StringBuilder();
    for (Cache cache : Cache.candidates()) {
      try {
        Installation installation = new Installation(jar, origin, cache);
        if (artifacts == null) {
          installation.readApp();
        } else {
          installation.readArtifacts(artifacts);
        }
        installation.readLocation();
        cache.finish();
        return installation;
      } catch (IOException e) {
        cache.abandon();
        failures.append("\n  ").append(cache.folder).append(": ").append(e.getMessage());
      }
    }
    throw new Refusal(
        "cannot unpack into a cache:"
            + failures
            + "\nSet -Dpandora.cache or PANDORA_CACHE to a writable folder of this user's own,"
            + " or deploy the output of `pandora unpack`, which needs no cache.");
  }

  private void readApp() throws Refusal, IOException {
    try (Archive archive = Archive.openApp(jar, REBUILD)) {
      mainClass = archive.manifestValue("Start-Class");
      opens = archive.manifestValue(OPENS);
      if (mainClass == null) {
        throw new Refusal(jar + " has no Start-Class in its manifest. " + REBUILD);
      }
      if (archive.manifestValue("Pandora-Unpacked") != null) {
        readUnpackedApp(jar.getParentFile());
        return;
      }
      if (!archive.entries.containsKey(APP_DESCRIPTOR)) {
        throw archive.damaged("it lacks " + APP_DESCRIPTOR);
      }
      Tree all = cache.unpack(archive);
      app.files.put("classes", all.files.get(Cache.CLASSES));
      app.addAll(all, "BOOT-INF/lib/", "lib/");
      app.addAll(all, "PANDORA-INF/conf/", "conf/");
      bundled.addAll(all, "PANDORA-INF/sar/", "");
    }
    unpackPluginFiles(bundled);
  }

  /** The JVM has applied the manifest of the launcher's copy, which may be of an earlier build. */
  void checkOpensOf(File launcher) throws Refusal {
    if (opens == null) {
      return;
    }
    try (Archive copy = Archive.openApp(launcher, "Train again.")) {
      String applied = " " + copy.manifestValue(OPENS) + " ";
      for (String needed : opens.split(" ", -1)) {
        if (!applied.contains(" " + needed + " ")) {
          throw new Refusal(
              jar
                  + " has come to need add-opens "
                  + needed
                  + " since it was trained.\nTrain again, or start it without the argument file.");
        }
      }
    } catch (IOException e) {
      throw new Refusal("cannot read " + launcher + ": " + e.getMessage());
    }
  }

  private void readUnpackedApp(File folder) throws Refusal, IOException {
    app.files.put("classes", new File(folder, "classes"));
    app.addFolder("lib/", new File(folder, "lib"), 2);
    app.addFolder("conf/", new File(folder, "conf"), 1);
    if (!app.files.containsKey("conf/app.properties")) {
      throw new Refusal(
          jar + " lacks conf/app.properties beside it. Copy all that `pandora unpack` wrote.");
    }
    readSarFolder(bundled, new File(folder, "sar"));
    unpackPluginFiles(bundled);
  }

  /** The container and each plugin come whole from the first artifact that has them. */
  private void readArtifacts(List<File> artifacts) throws Refusal, IOException {
    for (File artifact : artifacts) {
      Tree sar = new Tree(artifact.getPath());
      try (Archive archive = Archive.openApp(artifact, REBUILD)) {
        sar.addAll(cache.unpack(archive), "PANDORA-INF/sar/", "");
      }
      if (!bundled.folders("").contains("lib")) {
        bundled.addAll(sar, "lib/", "lib/");
      }
      for (String name : sar.folders("plugins/")) {
        if (!bundled.folders("plugins/").contains(name)) {
          bundled.addAll(sar, "plugins/" + name + "/", "plugins/" + name + "/");
        }
      }
    }
  }

  /** Names the sar, unless the user's own setting does. Returns whether it did. */
  static boolean offerLocation(String sar) {
    boolean isUnset = Setting.read("pandora.location", "PANDORA_LOCATION") == null;
    if (isUnset) {
      System.setProperty("pandora.location", sar);
    }
    return isUnset;
  }

  private void readLocation() throws Refusal, IOException {
    Setting setting = Setting.read("pandora.location", "PANDORA_LOCATION");
    if (setting == null) {
      return;
    }
    String fix = "Point " + setting.name + " at a sar (a zip or a folder).";
    File sar = new File(setting.value);
    if (!sar.canRead()) {
      String problem = sar.exists() ? " cannot be read by this user. " : " does not exist. ";
      throw new Refusal("the sar " + sar + problem + fix);
    }
    // By the real path, so that switching a symlink leaves running apps alone.
    File real = sar.getCanonicalFile();
    location = new Tree(sar.getPath());
    if (real.isDirectory()) {
      readSarFolder(location, real);
    } else {
      try (Archive archive = Archive.openSar(real, sar.getPath(), fix)) {
        location.addAll(cache.unpack(archive), "", "");
      }
    }
    unpackPluginFiles(location);
  }

  /** Puts the jars of {@code pandora.lib} after the app's own, in order of name. */
  @SuppressWarnings("unchecked") // The protocol fixes the type.
  void addLibraries(Map<String, Object> request) throws Refusal {
    Setting setting = Setting.read("pandora.lib", "PANDORA_LIB");
    if (setting == null) {
      return;
    }
    File folder = new File(setting.value).getAbsoluteFile();
    String[] names = folder.list();
    if (names == null) {
      throw new Refusal(
          folder + " is no folder that this user can read. Point " + setting.name + " at one.");
    }
    Arrays.sort(names);
    List<File> plainClassPath = (List<File>) request.get("classPath");
    for (String name : names) {
      if (!name.toLowerCase(Locale.ROOT).endsWith(".jar") || name.startsWith(".")) {
        continue;
      }
      if (plainClassPath != null) {
        plainClassPath.add(new File(folder, name));
      } else {
        // A numbered folder, since the app may have a jar of that name.
        app.files.put("lib/0/" + name, new File(folder, name));
      }
    }
  }

  static void readSarFolder(Tree sar, File folder) throws Refusal {
    sar.addFolder("lib/", new File(folder, "lib"), 1);
    sar.addFolder("plugins/", new File(folder, "plugins"), SAR_DEPTH);
  }

  /** Replaces each plugins/NAME.jar.plugin by a folder of that name. */
  private void unpackPluginFiles(Tree sar) throws Refusal, IOException {
    for (String name : new ArrayList<>(sar.files.keySet())) {
      if (name.endsWith(".jar.plugin")
          && name.startsWith("plugins/")
          && name.lastIndexOf('/') == "plugins".length()) {
        File file = sar.files.remove(name);
        try (Archive archive = Archive.openSar(file, sar.origin + ": " + name, REBUILD)) {
          sar.addAll(cache.unpack(archive), "", name + "/");
        }
      }
    }
  }
}
