package io.pandora.launcher;

import java.io.File;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/**
 * The class path that the JVM started with, in the JVM's order. It follows {@code Class-Path}
 * headers, behind which IDEs and Surefire put a long class path.
 */
final class PlainClassPath {
  static final String ARTIFACT_MARK = "PANDORA-INF/artifact.properties";

  private static final String[] TEST_RUNNER_FOLDERS = {
    "org/junit/",
    "org/opentest4j/",
    "org/apiguardian/",
    "org/hamcrest/",
    "org/apache/maven/surefire/"
  };

  enum Kind {
    APP,
    /** Carries plugins or the container. The classes at its root are for compilers only. */
    ARTIFACT,
    /** JUnit and what it links to, whose types the runner and the tests must share. */
    TEST_RUNNER,
    /** A copy of this launcher, or the JUnit listener. */
    LAUNCHER,
    /** Holds nothing but a {@code Class-Path} header. */
    POINTER
  }

  static final class Entry {
    final File file;

    /** Spelled as the system loader spells it, because the container compares the text. */
    final URL url;

    Kind kind = Kind.APP;

    Entry(File file, URL url) {
      this.file = file;
      this.url = url;
    }
  }

  final List<Entry> entries = new ArrayList<>();
  private final Set<String> seen = new HashSet<>();

  PlainClassPath() throws Refusal {
    // Surefire rewrites java.class.path, and keeps the JVM's own under this name.
    String path =
        System.getProperty("surefire.real.class.path", System.getProperty("java.class.path"));
    for (int start = 0, end; start <= path.length(); start = end + 1) {
      end = (path + File.pathSeparator).indexOf(File.pathSeparatorChar, start);
      String entry = path.substring(start, end);
      try {
        add(ClassPathUrls.of(new File(entry).getCanonicalFile()));
      } catch (IOException e) {
        throw new Refusal("cannot read " + entry + " of the class path: " + e.getMessage());
      }
    }
  }

  /** Test runners put the folder of the tests before those of other modules. */
  File firstModule() {
    for (Entry entry : entries) {
      if (entry.file.isDirectory()) {
        return entry.file;
      }
    }
    return entries.get(0).file;
  }

  private void add(URL url) throws IOException, Refusal {
    if (!url.getProtocol().equals("file") || !seen.add(url.toString())) {
      return;
    }
    Entry entry = new Entry(fileOf(url), url);
    if (url.getPath().endsWith("/") ? !entry.file.isDirectory() : !entry.file.isFile()) {
      return;
    }
    String header = entry.file.isFile() ? readJar(entry) : "";
    if (header != null) {
      entries.add(entry);
      for (StringTokenizer words = new StringTokenizer(header); words.hasMoreTokens(); ) {
        add(new URL(url, words.nextToken()));
      }
    }
  }

  /** Returns its {@code Class-Path}, or null for a file that the JVM ignores too, such as a POM. */
  private static String readJar(Entry entry) throws Refusal {
    try (JarFile jar = new JarFile(entry.file, false)) {
      Manifest manifest = jar.getManifest();
      String header =
          manifest == null
              ? null
              : manifest.getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
      for (String folder : TEST_RUNNER_FOLDERS) {
        entry.kind = jar.getEntry(folder) != null ? Kind.TEST_RUNNER : entry.kind;
      }
      if (jar.getEntry(ARTIFACT_MARK) != null) {
        BuildNotes.checkArtifact(jar.getInputStream(jar.getEntry(ARTIFACT_MARK)), entry.file);
        entry.kind = Kind.ARTIFACT;
      } else if (jar.getEntry("io/pandora/launcher/") != null) {
        entry.kind = Kind.LAUNCHER;
      } else if (header != null && jar.size() == (jar.getEntry("META-INF/") == null ? 1 : 2)) {
        entry.kind = Kind.POINTER;
      }
      return header == null ? "" : header;
    } catch (IOException e) {
      if (entry.file.getName().endsWith(".jar")) {
        throw new Refusal(entry.file + " is damaged (" + e.getMessage() + "). Replace it.");
      }
      return null;
    }
  }

  static File fileOf(URL url) throws MalformedURLException {
    try {
      return new File(URLDecoder.decode(url.getFile().replace("+", "%2B"), "UTF-8"))
          .getCanonicalFile();
    } catch (IOException | IllegalArgumentException e) {
      throw new MalformedURLException(url + " names no file");
    }
  }
}
