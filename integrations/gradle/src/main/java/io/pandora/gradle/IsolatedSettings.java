package io.pandora.gradle;

/** The block of one isolated dependency. Its lists add to what the build derives. */
public abstract class IsolatedSettings extends BoundarySettings {
  /** Jars that stay the library's own although the app has them too, as group:artifact. */
  public void keep(String... artifacts) {
    add("keep", artifacts);
  }

  /** The names of plugins that it needs. */
  public void requires(String... plugins) {
    add("requires", plugins);
  }

  /** Coordinates whose version replaces any other of that artifact in this plugin. */
  public void override(String... coordinates) {
    add("override", coordinates);
  }

  /** What to leave out of this plugin, as group:artifact. */
  public void exclude(String... artifacts) {
    add("exclude", artifacts);
  }
}
