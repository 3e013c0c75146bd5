package io.pandora.launcher;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;

/**
 * In an image of Jib's, the app's classes, its resources and any extra entries are on the JVM's
 * class path, beside the launcher. They become the first entries of the app's loader.
 */
final class ImageClassPath {
  /** In the manifest of such a launcher. */
  static final String ATTRIBUTE = "Pandora-Takes-Class-Path";

  private ImageClassPath() {}

  static void takeOver(File launcher, ContainerCall call) throws Refusal {
    List<File> entries = new ArrayList<>();
    List<URL> hidden = new ArrayList<>();
    for (String name : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      try {
        File entry = new File(name).getCanonicalFile();
        if (entry.exists() && !entry.equals(launcher)) {
          entries.add(entry);
          hidden.add(ClassPathUrls.of(entry));
        }
      } catch (IOException e) {
        throw new Refusal("cannot read " + name + " of the class path: " + e.getMessage());
      }
    }
    call.putAhead(entries);
    call.hide(hidden);
  }
}
