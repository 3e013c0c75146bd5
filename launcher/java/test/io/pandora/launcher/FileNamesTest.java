package io.pandora.launcher;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class FileNamesTest {
  @Test
  void windowsRefusesDevicesDrivesAndSomeLetters() {
    for (String part : Arrays.asList("aux.class", "NUL", "Com1.txt", "C:", "a?", "a.", ".. ")) {
      assertFalse(FileNames.isValidOnWindows(part), part);
    }
    for (String part : Arrays.asList("com", "Auxiliary.class", "com12", ".hidden")) {
      assertTrue(FileNames.isValidOnWindows(part), part);
    }
  }

  @Test
  void filesAndFoldersMayDifferOnlyInCase() {
    assertNull(FileNames.objection(Arrays.asList("a/", "a/B.class", "a/b/C.class")));
    assertTrue(FileNames.objection(Arrays.asList("a/B/x", "a/b/y")).startsWith("a/B and a/b "));
  }
}
