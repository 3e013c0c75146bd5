package io.pandora.api;

/** An activator's handle. The container implements this; later releases may add methods. */
public interface PluginContext {
  /** Returns the plugin that the activator belongs to. */
  PluginInfo plugin();

  /**
   * Offers a service through {@link Pandora#service} until this plugin stops. Others find it by the
   * same {@code Class}, so the type must be exported, imported or the JDK's.
   */
  <T> void publish(Class<T> type, T service);
}
