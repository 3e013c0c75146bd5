package io.pandora.launcher;

import java.util.Collection;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/**
 * The names in an archive that a folder cannot hold on Windows or macOS. The Rust module {@code
 * system::names} is the twin. Ask only where {@link PrivateFolder#IGNORES_CASE}.
 */
final class FileNames {
  private FileNames() {}

  /** Why this system cannot write these entries into one folder, or null. */
  static String objection(Collection<String> names) {
    Map<String, String> spellings = new HashMap<>();
    for (String name : names) {
      for (int start = 0, end; start < name.length(); start = end + 1) {
        end = name.indexOf('/', start);
        end = end < 0 ? name.length() : end;
        String path = name.substring(0, end);
        String earlier = spellings.put(path.toLowerCase(Locale.ROOT), path);
        if (earlier != null && !earlier.equals(path)) {
          return earlier + " and " + path + " differ only in case, and would be one file";
        }
        if (earlier == null && !PrivateFolder.UNIX && !isValidOnWindows(path.substring(start))) {
          return "Windows allows no file of the name " + name;
        }
      }
    }
    return null;
  }

  /** For one part of a path. */
  static boolean isValidOnWindows(String part) {
    for (int i = 0; i < part.length(); i++) {
      if (part.charAt(i) < ' ' || "<>:\"|?*".indexOf(part.charAt(i)) >= 0) {
        return false;
      }
    }
    int dot = part.indexOf('.');
    String stem = (dot < 0 ? part : part.substring(0, dot)).trim().toLowerCase(Locale.ROOT);
    boolean isNumbered = stem.length() == "com1".length() && Character.isDigit(stem.charAt(3));
    boolean isDevice =
        isNumbered
            ? stem.startsWith("com") || stem.startsWith("lpt")
            : stem.equals("con") || stem.equals("prn") || stem.equals("aux") || stem.equals("nul");
    return !isDevice && !part.endsWith(".") && !part.endsWith(" ");
  }
}
