package io.pandora.container;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import org.junit.jupiter.api.Test;

class WarmUpTest {
  @Test
  void eachClassIsThere() {
    for (String name : WarmUp.CLASSES) {
      assertDoesNotThrow(() -> Class.forName("io.pandora.container." + name));
    }
  }
}
