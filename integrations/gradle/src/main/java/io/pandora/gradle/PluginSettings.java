package io.pandora.gradle;

import com.google.gson.JsonArray;
import org.gradle.api.provider.Property;

/** The block that makes the project a plugin. */
public abstract class PluginSettings extends BoundarySettings {
  /** The plugin's name. By default, the project's. */
  public abstract Property<String> getName();

  /** The version that apps record and compare. By default, the project's. */
  public abstract Property<String> getVersion();

  /** Takes any missing class from the app, as the last resort. */
  public abstract Property<Boolean> getImportFallback();

  /** A class to start and stop with the JVM. */
  public abstract Property<String> getActivator();

  /** The lower wins a class that two plugins export. */
  public abstract Property<Integer> getPriority();

  /** Makes it an app's own: kept in a thin jar, and never replaced. */
  public abstract Property<Boolean> getPrivatePlugin();

  /** Makes it active even in apps that did not ask for it. */
  public abstract Property<Boolean> getAlways();

  /** False switches off the context view. */
  public abstract Property<Boolean> getRedirect();

  /** Whether the plugin uses JNI or the foreign function API. */
  public abstract Property<Boolean> getEnableNativeAccess();

  final JsonArray toJson() {
    JsonArray settings = lists();
    addIfSet(settings, "name", getName());
    addIfSet(settings, "version", getVersion());
    addIfSet(settings, "importFallback", getImportFallback());
    addIfSet(settings, "activator", getActivator());
    addIfSet(settings, "priority", getPriority());
    addIfSet(settings, "private", getPrivatePlugin());
    addIfSet(settings, "always", getAlways());
    addIfSet(settings, "redirect", getRedirect());
    addIfSet(settings, "enableNativeAccess", getEnableNativeAccess());
    return settings;
  }
}
