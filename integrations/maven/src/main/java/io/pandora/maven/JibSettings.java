package io.pandora.maven;

import com.google.gson.JsonObject;
import io.pandora.protocol.Json;
import java.io.File;
import java.util.HashSet;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** Carries out the event {@code image} on the configuration of Jib's goal. */
final class JibSettings {
  private JibSettings() {}

  static void apply(JsonObject image, Xpp3Dom jib, MavenProject project) {
    project.setArtifacts(new HashSet<>());
    Xpp3Dom container = LaterSteps.childOf(jib, "container");
    LaterSteps.childOf(container, "mainClass").setValue(Json.text(image, "main-class"));
    for (String entry : Json.texts(image, "class-path")) {
      add(listOf(container, "extraClasspath"), "entry", entry);
    }
    for (String flag : Json.texts(image, "jvm-flags")) {
      add(listOf(container, "jvmFlags"), "jvmFlag", flag);
    }
    Xpp3Dom paths = listOf(LaterSteps.childOf(jib, "extraDirectories"), "paths");
    // Jib takes this folder only while no other is named.
    File usual = new File(project.getBasedir(), "src/main/jib");
    if (paths.getChildCount() == 0 && usual.isDirectory()) {
      add(paths, "path", usual.getPath());
    }
    for (String layer : Json.texts(image, "layers")) {
      Xpp3Dom path = add(paths, "path", /* text= */ null);
      add(path, "from", layer);
      add(path, "into", Json.text(image, "into"));
    }
  }

  /** Maven also takes a list as text with commas. That becomes one element for each item. */
  private static Xpp3Dom listOf(Xpp3Dom parent, String name) {
    Xpp3Dom list = LaterSteps.childOf(parent, name);
    if (list.getValue() != null && !list.getValue().trim().isEmpty()) {
      for (String item : list.getValue().split(",", -1)) {
        add(list, "item", item.trim());
      }
    }
    list.setValue(null);
    return list;
  }

  private static Xpp3Dom add(Xpp3Dom parent, String name, String text) {
    Xpp3Dom child = new Xpp3Dom(name);
    child.setValue(text);
    parent.addChild(child);
    return child;
  }
}
