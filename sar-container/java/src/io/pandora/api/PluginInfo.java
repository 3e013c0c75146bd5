package io.pandora.api;

/** An active plugin. The container implements this; later releases may add methods. */
public interface PluginInfo {
  /** Returns the plugin's name, as in {@code [plugins.NAME]}. */
  String name();

  /** Returns the version that runs, which a sar on the server may have changed. */
  String version();
}
