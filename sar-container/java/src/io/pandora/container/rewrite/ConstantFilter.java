package io.pandora.container.rewrite;

import java.util.Arrays;
import java.util.List;

/**
 * Names of which every redirected call needs one among its class's constants. Most classes have
 * none, and are spared the rewriter. The test runs for every class of every plugin, so it makes no
 * strings.
 */
public final class ConstantFilter {
  private static final int LENGTH_LIMIT = 64;

  private final String[][] byLength = new String[LENGTH_LIMIT][0];

  /** Takes ASCII names of methods, or of classes in the JVM's spelling. */
  public ConstantFilter(List<String> names) {
    for (String name : names) {
      String[] known = byLength[name.length()];
      byLength[name.length()] = Arrays.copyOf(known, known.length + 1);
      byLength[name.length()][known.length] = name;
    }
  }

  /** False for a damaged class, which the JVM reports better than we could. */
  public boolean matches(byte[] classBytes) {
    try {
      ClassFile file = new ClassFile(classBytes);
      for (int i = 1; i < file.constants.length; i++) {
        if (file.tag(i) == ClassFile.UTF8 && file.textLength(i) < LENGTH_LIMIT) {
          for (String name : byLength[file.textLength(i)]) {
            if (file.textIs(i, name)) {
              return true;
            }
          }
        }
      }
      return false;
    } catch (IndexOutOfBoundsException damaged) {
      return false;
    }
  }
}
