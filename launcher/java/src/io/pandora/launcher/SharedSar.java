package io.pandora.launcher;

import java.io.File;
import java.net.URL;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The sar at {@code pandora.location}, started for many apps. */
final class SharedSar {
  private static final int PROTOCOL = 3;

  /** What the shared plugins import from. */
  final ClassLoader hostsLoader;

  private final BiFunction<String, Map<String, Object>, Object> server;

  /**
   * @param request what the kind of host adds to the call
   * @param libraries the host's own jars, whose classes {@code definer} gives
   */
  @SuppressWarnings("unchecked") // The protocol fixes the types.
  SharedSar(
      Map<String, Object> request,
      List<URL> hidden,
      List<File> libraries,
      Function<String, Class<?>> definer)
      throws Refusal {
    Installation installed = Installation.prepare(new File("."), Collections.emptyList());
    if (installed.location == null) {
      throw new Refusal("no sar is named.\nSet -Dpandora.location or PANDORA_LOCATION.");
    }
    installed.mainClass = "";
    request.put("protocol", PROTOCOL);
    request.put("origin", hidden);
    request.put("classPath", libraries);
    request.put("definer", definer);
    ClassLoader jdk = ClassLoader.getSystemClassLoader().getParent();
    Map<String, Object> reply = SarLauncher.call(installed, request, jdk);
    SarLauncher.startPlugins(reply);
    hostsLoader = (ClassLoader) reply.get("loader");
    server = (BiFunction<String, Map<String, Object>, Object>) reply.get("server");
  }

  Object step(String step, String id) {
    return step(step, id, new HashMap<>());
  }

  /** Throws {@code IllegalArgumentException} with a message for the user. */
  Object step(String step, String id, Map<String, Object> request) {
    request.put("id", id);
    return server.apply(step, request);
  }
}
