package io.pandora.launcher;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Released containers read these steps and keys, so the tests spell them again. */
final class SharedSarTest {
  private final List<String> seen = new ArrayList<>();

  @Test
  void eachStepHasItsNameAndKeys() throws Refusal {
    SharedSar sar =
        new SharedSar(
            (step, request) -> {
              seen.add(step + " " + new TreeSet<>(request.keySet()));
              return null;
            });
    Installation app = Installation.ofClassPath(new File("a"), "Main", Collections.emptyList());
    sar.loadPlugin("p", new Tree("x.sar"));
    sar.loadApp("a", "shop", app, Collections.emptyList());
    sar.loadWar("w", "/shop", getClass().getClassLoader(), Collections.emptyList(), null);
    sar.loadWar("w", "/shop", null, Collections.emptyList(), new byte[0]);
    sar.start("a");
    sar.exitStatus("a");
    sar.fail("a");
    sar.stop("a");
    sar.collect();
    sar.stopAll();
    assertEquals(
        Arrays.asList(
            "load-plugin [id, sar]",
            "load-app [app, bundled, id, mainClass, name, plugins]",
            "load-war [classPath, face, id, mainClass, name]",
            "load-choosing-war [classPath, descriptor, face, id, mainClass, name]",
            "start [id]",
            "exit-status [id]",
            "fail [id]",
            "stop [id]",
            "collect [id]",
            "stop-all [id]"),
        seen);
  }

  @Test
  void aSlashTellsAResourceFromAClass() throws Refusal {
    Function<String, Object> lookup =
        name -> {
          seen.add(name);
          return null;
        };
    SharedSar sar = new SharedSar((step, request) -> lookup);
    SharedSar.Exports exports = sar.loadWar("w", "/shop", null, Collections.emptyList(), null);
    assertNull(exports.findClass("rpc.Client"));
    assertNull(exports.findClass("/rpc/Client"));
    assertNull(exports.findResources("rpc/notes.txt"));
    assertEquals(Arrays.asList("rpc.Client", "/rpc/notes.txt"), seen);
  }

  @Test
  void aStepCanBeRefused() {
    SharedSar sar =
        new SharedSar(
            (step, request) -> {
              throw new IllegalArgumentException("it failed to start");
            });
    assertEquals(
        "it failed to start", assertThrows(Refusal.class, () -> sar.start("p")).getMessage());
  }
}
