package io.pandora.launcher;

import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/**
 * Writes a fat jar into folders that need no cache: as {@code pandora unpack} does, or exploded.
 * Dockerfiles copy Spring Boot's four layers by name, so there are no others. The jars of the
 * container and the plugins have the loader's layer, apart from the app's libraries.
 */
final class Extraction {
  private static final String DEPENDENCIES = "dependencies";
  private static final String LOADER = "spring-boot-loader";
  private static final String SNAPSHOTS = "snapshot-dependencies";
  private static final String APPLICATION = "application";

  static final List<String> LAYERS = Arrays.asList(DEPENDENCIES, LOADER, SNAPSHOTS, APPLICATION);

  /** docs/formats.md says how a jar's time follows from its CRC, and when it does not. */
  private static final long STAMP_EPOCH = 949_363_200;

  private static final int STAMP_STEPS = 43_200;
  private static final Pattern SERVED =
      Pattern.compile(
          "(static|public|resources|META-INF/resources)/.*[^/]|.*(\\.m?js|\\.css|index\\.html)");

  File destination;
  String jarName;
  boolean isLayered;
  boolean isExploded;
  boolean mayOverwrite;

  /** The layers to write. Empty for all. */
  final Set<String> chosen = new HashSet<>();

  private final File jar;

  Extraction(File jar) {
    this.jar = jar;
    this.jarName = jar.getName();
  }

  void write() throws Refusal, IOException {
    String[] present = destination.list();
    if (!mayOverwrite && present != null && present.length > 0) {
      throw new Refusal(destination + " is not empty. Name another --destination, or add --force.");
    }
    if (!isExploded && place(APPLICATION, jarName).getCanonicalFile().equals(jar)) {
      throw new Refusal(jar + " would be overwritten. Name another --destination.");
    }
    try (Archive archive = Archive.openWhole(jar, "Copy or build it again.")) {
      if (!archive.entries.containsKey("PANDORA-INF/conf/app.properties")) {
        throw new Refusal(jar + " is extracted already. Run this on the app's fat jar.");
      }
      String objection =
          PrivateFolder.IGNORES_CASE ? FileNames.objection(archive.entries.keySet()) : null;
      if (objection != null) {
        throw new Refusal(jar + " cannot be unpacked here: " + objection + ". Run it as it is.");
      }
      for (String layer : LAYERS) {
        if (isChosen(layer)) {
          Files.createDirectories(place(layer, "").toPath());
        }
      }
      for (Map.Entry<String, ZipEntry> each : archive.entries.entrySet()) {
        writeEntry(archive, each.getKey(), each.getValue());
      }
      if (isExploded && isChosen(LOADER)) {
        writeAliases();
      } else if (!isExploded && isChosen(APPLICATION)) {
        writeLauncherJar(archive);
      }
    }
  }

  private void writeEntry(Archive archive, String name, ZipEntry entry)
      throws Refusal, IOException {
    String layer = layerOf(name);
    if (!isChosen(layer) || !(isExploded || isPayload(name))) {
      return;
    }
    File file = place(layer, isExploded ? name : name.substring(name.indexOf('/') + 1));
    if (!PrivateFolder.canSpell(name)) {
      throw new Refusal("this JVM cannot name the file " + name + ". Set LC_ALL to C.UTF-8.");
    }
    if (name.endsWith("/")) {
      if (name.startsWith(Cache.CLASSES)) {
        Files.createDirectories(file.toPath());
      }
      return;
    }
    try (OutputStream out = create(file)) {
      archive.copy(entry, out);
    }
    if (isLibrary(name) && !hasServedFiles(file)) {
      file.setLastModified(1000 * (STAMP_EPOCH + 2 * (entry.getCrc() % STAMP_STEPS)));
    }
  }

  private void writeAliases() throws IOException {
    for (Map.Entry<String, byte[]> alias : ExplodedLauncher.aliases().entrySet()) {
      try (OutputStream out = create(place(LOADER, alias.getKey()))) {
        out.write(alias.getValue());
      }
    }
  }

  /** It comes last, so an extraction that fails leaves nothing to launch. */
  private void writeLauncherJar(Archive archive) throws Refusal, IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putAll(archive.mainAttributes());
    manifest.getMainAttributes().putValue("Pandora-Unpacked", "1");
    try (ZipOutputStream out = new ZipOutputStream(create(place(APPLICATION, jarName)))) {
      startEntry(out, JarFile.MANIFEST_NAME);
      manifest.write(out);
      for (Map.Entry<String, ZipEntry> each : archive.entries.entrySet()) {
        String name = each.getKey();
        if (!isPayload(name) && !name.equals(JarFile.MANIFEST_NAME)) {
          startEntry(out, name);
          archive.copy(each.getValue(), out);
        }
      }
    }
  }

  private static void startEntry(ZipOutputStream out, String name) throws IOException {
    ZipEntry entry = new ZipEntry(name);
    entry.setTime(1000 * STAMP_EPOCH);
    out.putNextEntry(entry);
  }

  /** A plugin's descriptors go with the app, since they are derived from its classes. */
  private static String layerOf(String name) {
    if (!isLibrary(name)) {
      return isPayload(name) || name.startsWith("META-INF/") ? APPLICATION : LOADER;
    }
    if (name.substring(name.lastIndexOf('/')).contains("SNAPSHOT")) {
      return SNAPSHOTS;
    }
    return name.startsWith("BOOT-INF/") ? DEPENDENCIES : LOADER;
  }

  private static boolean isPayload(String name) {
    return name.startsWith("BOOT-INF/") || name.startsWith("PANDORA-INF/");
  }

  private static boolean isLibrary(String name) {
    return isPayload(name) && !name.startsWith(Cache.CLASSES) && name.endsWith(".jar");
  }

  private static boolean hasServedFiles(File library) throws IOException {
    try (ZipFile zip = new ZipFile(library)) {
      return zip.stream().anyMatch(entry -> SERVED.matcher(entry.getName()).matches());
    } catch (IllegalArgumentException nameIsNotUtf8) {
      return false;
    }
  }

  private boolean isChosen(String layer) {
    return chosen.isEmpty() || chosen.contains(layer);
  }

  private File place(String layer, String name) {
    return new File(isLayered ? new File(destination, layer) : destination, name);
  }

  private static OutputStream create(File file) throws IOException {
    Files.createDirectories(file.getParentFile().toPath());
    return new BufferedOutputStream(new FileOutputStream(file));
  }
}
