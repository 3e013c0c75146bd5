package io.pandora.launcher;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import org.junit.jupiter.api.Test;

class WarmUpTest {
  @Test
  void eachStepWorks() {
    for (String name : WarmUp.CLASSES) {
      assertDoesNotThrow(() -> Class.forName(name));
    }
    assertDoesNotThrow(MainMethod::prepareReflection);
  }
}
