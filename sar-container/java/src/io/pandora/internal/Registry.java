package io.pandora.internal;

import io.pandora.api.PluginInfo;
import io.pandora.api.SarInfo;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/** The state behind {@code Pandora}. Not API: neither apps nor plugins can load this class. */
public final class Registry {
  private static final List<Publication> PUBLISHED = new CopyOnWriteArrayList<>();
  private static volatile List<PluginInfo> plugins = Collections.emptyList();

  private static volatile Supplier<List<? extends PluginInfo>> lookup;

  private static volatile Supplier<SarInfo> sar;

  private Registry() {}

  /** Null if there is none. */
  public static SarInfo sar() {
    return sar == null ? null : sar.get();
  }

  public static void setSar(Supplier<SarInfo> running) {
    sar = running;
  }

  public static List<PluginInfo> plugins() {
    return lookup == null ? plugins : Collections.unmodifiableList(lookup.get());
  }

  /** For a JVM of many apps, where the answer depends on who asks. */
  public static void setLookup(Supplier<List<? extends PluginInfo>> callersPlugins) {
    lookup = callersPlugins;
    plugins = Collections.emptyList();
  }

  public static void setPlugins(List<? extends PluginInfo> active) {
    plugins = Collections.unmodifiableList(new ArrayList<PluginInfo>(active));
  }

  public static <T> List<T> services(Class<T> type) {
    List<T> services = new ArrayList<>();
    for (Publication publication : PUBLISHED) {
      if (publication.type == type && plugins().contains(publication.publisher)) {
        services.add(type.cast(publication.service));
      }
    }
    return Collections.unmodifiableList(services);
  }

  public static void publish(PluginInfo publisher, Class<?> type, Object service) {
    PUBLISHED.add(new Publication(publisher, type, type.cast(Objects.requireNonNull(service))));
  }

  public static void withdrawAll(PluginInfo publisher) {
    PUBLISHED.removeIf(publication -> publication.publisher.equals(publisher));
  }

  private static final class Publication {
    final PluginInfo publisher;
    final Class<?> type;
    final Object service;

    Publication(PluginInfo publisher, Class<?> type, Object service) {
      this.publisher = publisher;
      this.type = type;
      this.service = service;
    }
  }
}
