package io.pandora.launcher;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;

/**
 * What a build's plugin left beside a module's class folder, since an IDE runs no goal at launch.
 * docs/formats.md has the keys.
 */
final class BuildNotes {
  private static final String NAME = "classpath.properties";
  private static final String PREPARED_POM = "prepared-pom";

  /** Format 2 may leave the boundary to be derived at launch. */
  private static final int FORMAT = 2;

  private static final int ARTIFACT_FORMAT = 1;

  private final File classes;
  private final File file;
  private final boolean isOfGradle;
  private final String fix;
  private final Properties values;

  static BuildNotes in(String folder, File classes) throws Refusal {
    return new BuildNotes(classes, new File(folder, NAME));
  }

  /** With no such file, every answer is empty. */
  static BuildNotes of(File classes) throws Refusal {
    File beside = besideOf(classes);
    File build = gradleBuildFolderOf(classes);
    boolean isBeside = build == null || beside.isFile();
    return new BuildNotes(classes, isBeside ? beside : new File(build, "pandora/" + NAME));
  }

  private static File besideOf(File classes) {
    return new File(classes.getParentFile(), "pandora/" + NAME);
  }

  private BuildNotes(File classes, File file) throws Refusal {
    this.classes = classes;
    this.file = file;
    this.isOfGradle = !file.equals(besideOf(classes));
    this.fix = isOfGradle ? "Run `gradle classes`." : "Run `mvn process-classes`.";
    try {
      this.values =
          file.isFile() ? read(new FileInputStream(file), file, FORMAT) : new Properties();
    } catch (IOException e) {
      throw new Refusal("cannot read " + file + " (" + e.getMessage() + "). " + fix);
    }
  }

  /** The BUILD of BUILD/resources/SET or of BUILD/classes/LANGUAGE/SET. Null for other folders. */
  private static File gradleBuildFolderOf(File classes) {
    File above = classes.getParentFile();
    if (above != null && above.getName().equals("resources")) {
      return above.getParentFile();
    }
    above = above == null ? null : above.getParentFile();
    return above != null && above.getName().equals("classes") ? above.getParentFile() : null;
  }

  /** Reads and closes an artifact's mark, and refuses a newer format. */
  static void checkArtifact(InputStream mark, File artifact) throws IOException, Refusal {
    read(mark, artifact, ARTIFACT_FORMAT);
  }

  private static Properties read(InputStream in, File origin, int newest)
      throws IOException, Refusal {
    Properties values = new Properties();
    try {
      values.load(new StringReader(text(in).replace("\uFEFF", "")));
    } catch (IllegalArgumentException e) {
      throw new IOException(e.getMessage(), e);
    }
    String format = values.getProperty("format", "1").trim();
    if (!format.equals("1") && !format.equals(Integer.toString(newest))) {
      throw new Refusal(
          String.format(
              "%s has format %s, but this is format %s. Use a newer pandora-boot.",
              origin, format, newest));
    }
    return values;
  }

  /**
   * The notes for the classes as they are now. An edit may use more of an isolated library, so the
   * binary derives the boundary again, unless it finds that nothing has changed.
   */
  BuildNotes upToDate() throws Refusal {
    File facts = file("facts");
    File binary = file("binary");
    if (facts == null || binary == null) {
      return this;
    }
    ProcessBuilder derive = new ProcessBuilder(binary.getPath(), "tool", "derive", facts.getPath());
    try {
      Process process = derive.redirectErrorStream(true).start();
      process.getOutputStream().close();
      String output = text(process.getInputStream()).trim();
      if (process.waitFor() != 0) {
        throw new Refusal("cannot isolate the dependencies of " + classes + ".\n" + output);
      }
    } catch (IOException e) {
      throw new Refusal("cannot run " + binary + " (" + e.getMessage() + "). " + fix);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Refusal("interrupted while waiting for " + binary + ".");
    }
    return new BuildNotes(classes, file);
  }

  private static String text(InputStream in) throws IOException {
    try (InputStream source = in) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      byte[] buffer = new byte[1 << 13];
      for (int count; (count = source.read(buffer)) >= 0; ) {
        bytes.write(buffer, 0, count);
      }
      return new String(bytes.toByteArray(), StandardCharsets.UTF_8);
    }
  }

  /** The file that a key names, or null if the key is absent. */
  File file(String key) throws Refusal {
    String name = values.getProperty(key);
    return name == null ? null : existing(name.trim());
  }

  /** The files that KEY.0, KEY.1 and so on name. */
  List<File> files(String key) throws Refusal {
    List<File> files = new ArrayList<>();
    for (String name : all(key)) {
      files.add(existing(name));
    }
    return files;
  }

  private File existing(String name) throws Refusal {
    File named = new File(name).isAbsolute() ? new File(name) : new File(file.getParent(), name);
    if (!named.exists()) {
      throw new Refusal(file + " names " + named + ", which does not exist. " + fix);
    }
    return named;
  }

  /** The values of KEY.0, KEY.1 and so on. */
  Set<String> all(String key) {
    Set<String> all = new LinkedHashSet<>();
    for (int i = 0; values.containsKey(key + "." + i); i++) {
      all.add(values.getProperty(key + "." + i).trim());
    }
    return all;
  }

  boolean hasPlugins() {
    return values.containsKey("plugins");
  }

  /** After an edit of the POM, the notes may name other plugins and versions than it asks for. */
  void refuseIfStale() throws Refusal {
    // A launch may rewrite the notes, but only the goal writes the facts.
    File facts = file("facts");
    long prepared = (facts == null ? file : facts).lastModified();
    File target = file.getParentFile().getParentFile();
    File pom = new File(target == null ? null : target.getParentFile(), "pom.xml");
    if (isOfGradle || !pom.isFile() || pom.lastModified() <= prepared) {
      return;
    }
    File copy = new File(file.getParent(), PREPARED_POM);
    try {
      String now = text(new FileInputStream(pom));
      boolean isolates =
          facts != null
              || hasPlugins()
              || now.replaceAll("(?s)<!--.*?-->", "").contains("<isolate>");
      if (isolates && !(copy.isFile() && now.equals(text(new FileInputStream(copy))))) {
        throw new Refusal(
            "the goal pandora:prepare has not run since "
                + pom
                + " changed.\nSo the app would not get the isolation that the POM asks for.\n"
                + "Run `mvn process-classes`, with a profile if Pandora's plugin is in one.\n"
                + "If you have removed the plugin, run `mvn clean`.");
      }
    } catch (IOException e) {
      throw new Refusal("cannot read " + pom + " (" + e.getMessage() + "). " + fix);
    }
  }
}
