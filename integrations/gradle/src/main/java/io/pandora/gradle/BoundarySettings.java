package io.pandora.gradle;

/** The lists that draw the boundary of one plugin. */
public abstract class BoundarySettings extends CommonSettings {
  /** Single classes to export. */
  public void exportClasses(String... classes) {
    add("exportClasses", classes);
  }

  /** Whole jars to export, as group:artifact or by file name. */
  public void exportJars(String... jars) {
    add("exportJars", jars);
  }

  /** Resources to export. */
  public void exportResources(String... resources) {
    add("exportResources", resources);
  }

  /** Resources for which the app's copy comes first. */
  public void importResources(String... resources) {
    add("importResources", resources);
  }
}
