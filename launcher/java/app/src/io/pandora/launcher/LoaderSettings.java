package io.pandora.launcher;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.jar.Attributes;

/**
 * {@code loader.path} and {@code loader.main}, for an app that had Spring Boot's {@code
 * PropertiesLauncher}. Each comes from a system property, the environment, {@code
 * loader.properties} in {@code loader.home} or else among the app's classes, or the manifest.
 */
final class LoaderSettings {
  private final Attributes manifest;
  private final File home;
  private final Properties saved = new Properties();

  LoaderSettings(Installation installed) throws Refusal {
    this.manifest = installed.manifest;
    String named = Installation.setting("loader.home", "LOADER_HOME");
    this.home = new File(named != null ? named : "").getAbsoluteFile();
    File file = new File(home, "loader.properties");
    if (!file.isFile()) {
      file = new File(installed.app.files.get("classes"), file.getName());
    }
    if (file.isFile()) {
      try (InputStream in = new FileInputStream(file)) {
        saved.load(in);
      } catch (IOException | IllegalArgumentException e) {
        throw new Refusal("cannot read " + file + ": " + e.getMessage());
      }
    }
  }

  String mainClassOr(String startClass) {
    return value("loader.main", "LOADER_MAIN", startClass).trim();
  }

  /** A folder stands for itself and the jars in it. What does not exist is passed over. */
  List<File> path() throws Refusal {
    String list = value("loader.path", "LOADER_PATH", manifest.getValue("Loader-Path"));
    List<File> entries = new ArrayList<>();
    if (list != null && list.contains("${")) {
      throw new Refusal("loader.path has a placeholder: " + list + "\nWrite the path itself.");
    }
    for (String item : list == null ? new String[0] : list.split(",", -1)) {
      String name = item.trim().replaceFirst("^file:(//)?", "").replaceFirst("/\\*$", "/");
      File entry = new File(name).isAbsolute() ? new File(name) : new File(home, name);
      if (!name.isEmpty() && (entry.isDirectory() || isArchive(entry))) {
        entries.add(entry);
        entries.addAll(archivesIn(entry));
      }
    }
    return entries;
  }

  private static List<File> archivesIn(File folder) {
    File[] files = folder.listFiles(LoaderSettings::isArchive);
    List<File> archives = Arrays.asList(files == null ? new File[0] : files);
    archives.sort(null);
    return archives;
  }

  private static boolean isArchive(File file) {
    String name = file.getName().toLowerCase(Locale.ROOT);
    return (name.endsWith(".jar") || name.endsWith(".zip"))
        && !name.startsWith(".")
        && file.isFile();
  }

  private String value(String property, String variable, String otherwise) {
    String set = Installation.setting(property, variable);
    return set != null ? set : saved.getProperty(property, otherwise);
  }
}
