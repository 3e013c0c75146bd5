package io.pandora.api;

import io.pandora.internal.Registry;
import java.util.List;
import java.util.Optional;

/** What an app or a plugin can ask the container. Outside a container, every answer is empty. */
public final class Pandora {
  private Pandora() {}

  /** Returns the active plugins, in the order in which they start. */
  public static List<PluginInfo> plugins() {
    return Registry.plugins();
  }

  /** Returns the sar on the server or, if none is named, the one that the app's jar holds. */
  public static Optional<SarInfo> sar() {
    return Optional.ofNullable(Registry.sar());
  }

  /** Returns the first service that was published under this type. */
  public static <T> Optional<T> service(Class<T> type) {
    List<T> services = services(type);
    return services.isEmpty() ? Optional.<T>empty() : Optional.of(services.get(0));
  }

  /** Returns every service that was published under this type, oldest first. */
  public static <T> List<T> services(Class<T> type) {
    return Registry.services(type);
  }
}
