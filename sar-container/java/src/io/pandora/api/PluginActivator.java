package io.pandora.api;

/**
 * A plugin's start and stop code. The class is public, has a public constructor with no parameters,
 * and is named by the plugin's {@code activator} key.
 */
public interface PluginActivator {
  /**
   * Runs before the app's {@code main}, after the plugins that this one requires have started.
   *
   * @throws Exception to fail the launch
   */
  void start(PluginContext context) throws Exception;

  /**
   * Runs when the JVM exits, or when a later plugin fails to start, in reverse order of starting.
   *
   * @throws Exception which is reported; the other plugins still stop
   */
  default void stop(PluginContext context) throws Exception {}
}
