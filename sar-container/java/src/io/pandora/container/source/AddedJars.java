package io.pandora.container.source;

import io.pandora.container.model.Names;
import io.pandora.container.model.Refusal;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Refuses a jar that was put into a lib/ by hand, if an earlier jar hides its code. That is what is
 * left when someone adds a patched jar and keeps the old one. The Rust module {@code added_jars} is
 * the twin.
 */
final class AddedJars {
  private AddedJars() {}

  /**
   * Checks the last of the jars.
   *
   * @param hasList false if the descriptor names no jars, so that only a namesake counts
   */
  static void refuseIfHidden(List<JarSource> jars, boolean hasList, String label) {
    JarSource added = jars.get(jars.size() - 1);
    for (JarSource earlier : jars.subList(0, jars.size() - 1)) {
      boolean isRival = hasList || libraryOf(earlier).equals(libraryOf(added));
      if (isRival && !Collections.disjoint(earlier.packages(), added.packages())) {
        String hidden = hiddenClass(earlier, added, label);
        if (hidden != null) {
          throw new Refusal(
              String.format(
                  "%s would not run: %s comes first, and has another %s.\n"
                      + "Remove the jar that should not run.",
                  label, earlier.name, Names.className(hidden)));
        }
      }
    }
  }

  /** The file's name up to its version. */
  private static String libraryOf(JarSource jar) {
    return jar.fileName().replaceFirst("(-\\d.*)?\\.jar$", "");
  }

  private static String hiddenClass(JarSource earlier, JarSource added, String label) {
    try (ZipFile first = new ZipFile(earlier.file);
        ZipFile second = new ZipFile(added.file)) {
      for (ZipEntry entry : Collections.list(second.entries())) {
        String name = entry.getName();
        boolean isCode = Names.isPlainClass(name) && !name.endsWith("package-info.class");
        ZipEntry winner = isCode ? first.getEntry(name) : null;
        if (winner != null && winner.getCrc() != entry.getCrc()) {
          return name;
        }
      }
      return null;
    } catch (IOException e) {
      throw new Refusal(
          "cannot compare " + label + " with " + earlier.name + ": " + e.getMessage());
    }
  }
}
