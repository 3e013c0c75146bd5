package io.pandora.container.model;

import java.util.ArrayList;
import java.util.List;

/** Names and patterns. Inside the container a package is its folder: {@code com/acme}. */
public final class Names {
  public static final String CLASS = ".class";

  private Names() {}

  public static String classFile(String className) {
    return className.replace('.', '/').concat(CLASS);
  }

  public static String className(String classFile) {
    return classFile.substring(0, classFile.length() - CLASS.length()).replace('/', '.');
  }

  public static boolean isClass(String name) {
    return name.endsWith(CLASS);
  }

  /** Whether this is a class that code can name, so not a module's or a versioned entry. */
  public static boolean isPlainClass(String name) {
    return isClass(name) && !name.startsWith("META-INF/") && !name.equals("module-info.class");
  }

  public static String withoutSlash(String name) {
    return name.endsWith("/") ? name.substring(0, name.length() - 1) : name;
  }

  public static String folderOf(String name) {
    return name.substring(0, Math.max(0, name.lastIndexOf('/', name.length() - 2)));
  }

  /** Turns {@code a.b} and {@code a.b.**} into {@code a/b} and {@code a/b/**}. */
  public static List<String> packagePatterns(List<String> dotted) {
    List<String> patterns = new ArrayList<>();
    for (String pattern : dotted) {
      patterns.add(pattern.replace('.', '/'));
    }
    return patterns;
  }

  public static boolean matchesPackage(List<String> patterns, String folder) {
    for (String pattern : patterns) {
      int stem = pattern.length() - "/**".length();
      if (pattern.equals(folder)
          || (pattern.endsWith("/**")
              && folder.regionMatches(0, pattern, 0, stem)
              && (folder.length() == stem || folder.charAt(stem) == '/'))) {
        return true;
      }
    }
    return false;
  }

  public static boolean matchesResource(List<String> globs, String name) {
    for (String glob : globs) {
      if (matchesGlob(glob, name)) {
        return true;
      }
    }
    return false;
  }

  /** One star stays within a folder and two cross folders. Takes time linear in each argument. */
  private static boolean matchesGlob(String glob, String name) {
    if (!glob.isEmpty()
        && Character.isLetter(glob.charAt(0))
        && !name.regionMatches(0, glob, 0, 1)) {
      return false;
    }
    // reached[i]: the glob so far can match the first i characters.
    boolean[] reached = new boolean[name.length() + 1];
    reached[0] = true;
    for (int at = 0; at < glob.length(); ) {
      int width = glob.startsWith("**/", at) ? 3 : glob.startsWith("**", at) ? 2 : 1;
      boolean[] next = new boolean[reached.length];
      boolean started = false;
      for (int i = 0; i < reached.length; i++) {
        char last = i == 0 ? '\0' : name.charAt(i - 1);
        started |= reached[i];
        if (width == 3) {
          next[i] = reached[i] || (started && last == '/');
        } else if (width == 2) {
          next[i] = started;
        } else if (glob.charAt(at) == '*') {
          next[i] = reached[i] || (i > 0 && next[i - 1] && last != '/');
        } else {
          next[i] = i > 0 && reached[i - 1] && last == glob.charAt(at);
        }
      }
      reached = next;
      at += width;
    }
    return reached[name.length()];
  }
}
