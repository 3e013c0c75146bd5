package io.pandora.launcher;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/**
 * The app, its bundled sar and the sar on the server, unpacked where they need to be. This class
 * reads the user's settings that say where files are.
 */
final class Installation {
  /** The usual way to name the sar on the server, as messages spell it. */
  static final String LOCATION_OPTION = "-Dpandora.location";

  private static final String LOCATION = "pandora.location";
  private static final String LOCATION_VARIABLE = "PANDORA_LOCATION";
  private static final String DIGEST = "pandora.digest";
  private static final String DIGEST_VARIABLE = "PANDORA_DIGEST";
  private static final String APP_DESCRIPTOR = "PANDORA-INF/conf/app.properties";
  private static final String[] READ_BY_THE_JVM = {
    "Add-Opens",
    "Add-Exports",
    "Enable-Native-Access",
    "Enable-Final-Field-Mutation",
    "Launcher-Agent-Class"
  };
  private static final String REBUILD = "Copy or build it again.";

  /** The deepest file of a sar is plugins/NAME/lib/2/x.jar. */
  private static final int SAR_DEPTH = 4;

  /** The app's jar or, on a plain class path, the entry that holds its main class. */
  final File jar;

  final Tree app;
  final Tree bundled;

  /** The sar on the server. Null if none is named. */
  Tree location;

  /** What messages call the property {@code pandora.location}. */
  final String locationSetting;

  /** Empty where there is none, as for tests. */
  String mainClass = "";

  final Cache cache;

  /** The main section of a packaged app's manifest. Empty for any other. */
  Attributes manifest = new Attributes();

  /** For the sar on the server or, if none is named, the bundled one. Null if there is no pin. */
  private SarPin pin;

  private Installation(File jar, String origin, String locationSetting, Cache cache) {
    this.jar = jar;
    this.locationSetting = locationSetting;
    this.cache = cache;
    this.app = new Tree(origin);
    this.bundled = new Tree(origin);
  }

  /** A fat or thin jar, the app.jar of an unpacked folder, or a folder with a jar's entries. */
  static Installation ofJar(File jar) throws Refusal {
    return prepare(jar, /* artifacts= */ null, LOCATION_OPTION);
  }

  /** An app on a plain class path, whose {@code artifacts} carry the parts of its sar. */
  static Installation ofClassPath(File mainEntry, String mainClass, List<File> artifacts)
      throws Refusal {
    Installation installation = prepare(mainEntry, artifacts, LOCATION_OPTION);
    installation.mainClass = mainClass;
    return installation;
  }

  /**
   * The sar on the server alone, for a JVM of many apps. If none is named, it is the container that
   * one of the {@code artifacts} carries.
   */
  static Installation ofSharedSar(String locationSetting, List<File> artifacts) throws Refusal {
    boolean isNamed = setting(LOCATION, LOCATION_VARIABLE) != null;
    if (!isNamed && artifacts.isEmpty()) {
      throw new Refusal("no sar is named.\nSet " + locationSetting + " or PANDORA_LOCATION.");
    }
    return prepare(new File("."), isNamed ? new ArrayList<>() : artifacts, locationSetting);
  }

  /** Tries each place for the cache in turn. An app that lies in folders touches none. */
  private static Installation prepare(File jar, List<File> artifacts, String locationSetting)
      throws Refusal {
    String origin = artifacts == null ? jar.getPath() : "the class path";
    refuseEmptyPin();
    String limit = setting(CacheLimit.PROPERTY, CacheLimit.VARIABLE);
    long limitBytes = limit == null ? CacheLimit.DEFAULT : CacheLimit.parse(limit);
    StringBuilder failures = new StringBuilder();
    for (Cache cache : Cache.candidates(setting("pandora.cache", "PANDORA_CACHE"))) {
      cache.limit = limitBytes;
      IOException failure;
      do {
        try {
          Installation installation = new Installation(jar, origin, locationSetting, cache);
          installation.read(artifacts);
          return installation;
        } catch (IOException e) {
          failure = e;
        }
      } while (cache.makeRoom());
      cache.abandon();
      failures.append("\n  ").append(cache.folder).append(": ").append(failure.getMessage());
    }
    throw new Refusal(
        "cannot unpack into a cache:"
            + failures
            + "\nSet -Dpandora.cache or PANDORA_CACHE to a writable folder of this user's own,"
            + " or deploy the output of `pandora unpack`, which needs no cache.");
  }

  /** {@code artifacts} is null for a packaged app. */
  private void read(List<File> artifacts) throws Refusal, IOException {
    readPin();
    if (artifacts == null) {
      readApp();
    } else if (pinsBundledSar()) {
      throw pin.lacksSar();
    } else {
      readArtifacts(artifacts);
    }
    readLocation();
    cache.finish();
  }

  private void readPin() throws Refusal {
    String digest = setting(DIGEST, DIGEST_VARIABLE);
    // pandora host checks the pin, and gives its JVM copies.
    if (digest != null && System.getProperty("io.pandora.host") == null) {
      pin = new SarPin(digest, isSet(System.getProperty(DIGEST)) ? "-D" + DIGEST : DIGEST_VARIABLE);
      cache.isExact = true;
    }
  }

  /** That is what a template gives for a variable that it lacks. */
  private static void refuseEmptyPin() throws Refusal {
    if (setting(DIGEST, DIGEST_VARIABLE) == null
        && (System.getProperty(DIGEST) != null || System.getenv(DIGEST_VARIABLE) != null)) {
      throw new Refusal(
          String.format(
              "-D%s or %s is empty, so nothing would be pinned.\n"
                  + "Set it to the digest that `pandora verify` prints, or remove it.",
              DIGEST, DIGEST_VARIABLE));
    }
  }

  private boolean pinsBundledSar() {
    return pin != null && setting(LOCATION, LOCATION_VARIABLE) == null;
  }

  private void readApp() throws Refusal, IOException {
    if (jar.isDirectory()) {
      readExplodedApp();
      return;
    }
    try (Archive archive = Archive.openApp(jar, REBUILD)) {
      takeManifest(archive.mainAttributes());
      if (archive.manifestValue("Pandora-Unpacked") != null) {
        readFolders(jar.getParentFile(), jar.getParentFile());
        return;
      }
      if (!archive.entries.containsKey(APP_DESCRIPTOR)) {
        throw archive.damaged("it lacks " + APP_DESCRIPTOR);
      }
      if (pinsBundledSar()) {
        pin.checkZip(archive, "PANDORA-INF/sar/");
      }
      Tree all = cache.unpack(archive);
      app.files.put("classes", all.files.get(Cache.CLASSES));
      app.classStamps = all.classStamps;
      app.addAll(all, "BOOT-INF/lib/", "lib/");
      app.addAll(all, "PANDORA-INF/conf/", "conf/");
      bundled.addAll(all, "PANDORA-INF/sar/", "");
    }
    unpackPluginFiles(bundled);
  }

  private void takeManifest(Attributes attributes) throws Refusal {
    manifest = attributes;
    String named = attributes.getValue("Start-Class");
    if (named == null) {
      throw new Refusal(jar + " has no Start-Class in its manifest. " + REBUILD);
    }
    mainClass = named.trim();
    if (MainMethod.javaVersion() == 8 && attributes.getValue("Pandora-Prefers-IPv4") != null) {
      System.setProperty("java.net.preferIPv4Stack", "true");
    }
  }

  private void readExplodedApp() throws Refusal, IOException {
    File file = new File(jar, JarFile.MANIFEST_NAME);
    try (InputStream in = new FileInputStream(file)) {
      takeManifest(new Manifest(in).getMainAttributes());
    } catch (IOException e) {
      throw new Refusal("cannot read " + file + ": " + e.getMessage() + ". Copy every layer.");
    }
    readFolders(new File(jar, "BOOT-INF"), new File(jar, "PANDORA-INF"));
  }

  /**
   * Refuses a trained start that lacks what the app's manifest asks of the JVM. The JVM has applied
   * the manifest of the launcher's copy, which lies elsewhere and may be of an earlier build.
   */
  void checkManifestOf(File launcher) throws Refusal {
    for (String entry : wordsOf("Class-Path")) {
      if (!entry.startsWith("/") && new File(jar.getParentFile(), entry).exists()) {
        throw new Refusal(
            "a trained start of "
                + jar
                + " would lack "
                + entry
                + ".\nTake it out of the manifest's Class-Path, or start the jar with java -jar.");
      }
    }
    for (String attribute : READ_BY_THE_JVM) {
      if (manifest.getValue(attribute) != null) {
        checkApplied(attribute, launcher);
      }
    }
  }

  private void checkApplied(String attribute, File launcher) throws Refusal {
    try (Archive copy = Archive.openApp(launcher, "Train again.")) {
      String applied = " " + copy.manifestValue(attribute) + " ";
      for (String needed : wordsOf(attribute)) {
        if (!applied.contains(" " + needed + " ")) {
          throw new Refusal(
              jar
                  + " has come to need "
                  + attribute.toLowerCase(Locale.ROOT)
                  + " "
                  + needed
                  + " since it was trained.\nTrain again, or start it without the argument file.");
        }
      }
    } catch (IOException e) {
      throw new Refusal("cannot read " + launcher + ": " + e.getMessage());
    }
  }

  private List<String> wordsOf(String attribute) {
    String value = manifest.getValue(attribute);
    List<String> words = new ArrayList<>();
    for (String word : (value == null ? "" : value).split(" ", -1)) {
      if (!word.isEmpty()) {
        words.add(word);
      }
    }
    return words;
  }

  /** {@code code} holds classes/ and lib/, and {@code ours} holds conf/ and sar/. */
  private void readFolders(File code, File ours) throws Refusal, IOException {
    app.files.put("classes", new File(code, "classes"));
    app.addFolder("lib/", new File(code, "lib"), 2);
    app.addFolder("conf/", new File(ours, "conf"), 1);
    if (!app.files.containsKey("conf/app.properties")) {
      throw new Refusal(
          jar + " lacks conf/app.properties beside it. Copy all that `pandora unpack` wrote.");
    }
    readSarFolder(bundled, new File(ours, "sar"));
    if (pinsBundledSar()) {
      pin.checkFolder(new File(ours, "sar"), bundled);
    }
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
    boolean isUnset = setting(LOCATION, LOCATION_VARIABLE) == null;
    if (isUnset) {
      System.setProperty(LOCATION, sar);
    }
    return isUnset;
  }

  private void readLocation() throws Refusal, IOException {
    String path = setting(LOCATION, LOCATION_VARIABLE);
    if (path == null) {
      return;
    }
    String namedBy = isSet(System.getProperty(LOCATION)) ? locationSetting : LOCATION_VARIABLE;
    String fix = "Point " + namedBy + " at a sar (a zip or a folder).";
    File sar = new File(path);
    if (!sar.canRead()) {
      String problem = sar.exists() ? " cannot be read by this user. " : " does not exist. ";
      throw new Refusal("the sar " + sar + problem + fix);
    }
    // By the real path, so that switching a symlink leaves running apps alone.
    File real = sar.getCanonicalFile();
    location = new Tree(sar.getPath());
    if (real.isDirectory()) {
      readSarFolder(location, real);
      if (pin != null) {
        pin.checkFolder(real, location);
      }
    } else {
      try (Archive archive = Archive.openSar(real, sar.getPath(), fix)) {
        if (pin != null) {
          pin.checkZip(archive, "");
        }
        location.addAll(cache.unpack(archive), "", "");
      }
    }
    unpackPluginFiles(location);
  }

  /** Puts the {@link #extraJars} after a packaged app's own. */
  void addExtraJars() throws Refusal {
    for (File extra : extraJars()) {
      // A numbered folder, since the app may have a jar of that name.
      app.files.put("lib/0/" + extra.getName(), extra);
    }
  }

  /** The jars in the folder {@code pandora.lib}, in order of name. */
  static List<File> extraJars() throws Refusal {
    List<File> jars = new ArrayList<>();
    String path = setting("pandora.lib", "PANDORA_LIB");
    if (path == null) {
      return jars;
    }
    File folder = new File(path).getAbsoluteFile();
    String[] names = folder.list();
    if (names == null) {
      String namedBy = isSet(System.getProperty("pandora.lib")) ? "-Dpandora.lib" : "PANDORA_LIB";
      throw new Refusal(
          folder + " is no folder that this user can read. Point " + namedBy + " at one.");
    }
    Arrays.sort(names);
    for (String name : names) {
      if (name.toLowerCase(Locale.ROOT).endsWith(".jar") && !name.startsWith(".")) {
        jars.add(new File(folder, name));
      }
    }
    return jars;
  }

  /** A system property or, failing that, an environment variable. Null if neither is set. */
  static String setting(String property, String variable) {
    String value = System.getProperty(property);
    if (!isSet(value)) {
      value = System.getenv(variable);
    }
    return isSet(value) ? value : null;
  }

  private static boolean isSet(String value) {
    return value != null && !value.isEmpty();
  }

  static void readSarFolder(Tree sar, File folder) throws Refusal {
    sar.addFolder("lib/", new File(folder, "lib"), 1);
    sar.addFolder("plugins/", new File(folder, "plugins"), SAR_DEPTH);
  }

  static boolean isPluginFile(String name) {
    return name.endsWith(".plugin.jar") || name.endsWith(".jar.plugin");
  }

  /** Replaces each plugins/NAME.plugin.jar by a folder of that name. */
  private void unpackPluginFiles(Tree sar) throws Refusal, IOException {
    for (String name : new ArrayList<>(sar.files.keySet())) {
      if (isPluginFile(name)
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
