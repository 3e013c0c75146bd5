package io.pandora.gradle;

import com.google.gson.JsonObject;
import java.util.Map;
import org.codehaus.groovy.runtime.InvokerHelper;
import org.gradle.api.Project;
import org.gradle.api.artifacts.ModuleVersionIdentifier;
import org.gradle.api.artifacts.component.ModuleComponentIdentifier;
import org.gradle.api.artifacts.result.ResolvedComponentResult;
import org.gradle.api.artifacts.result.ResolvedDependencyResult;

/** Which platform has chosen each version. The binary finds the places in the build's files. */
final class VersionSources {
  private VersionSources() {}

  static JsonObject of(Resolved flat, Project project) {
    JsonObject libraries = new JsonObject();
    flat.components.forEach(
        (module, component) -> {
          for (ResolvedDependencyResult edge : component.getDependents()) {
            if (edge.isConstraint()
                && edge.getRequested().matchesStrictly(component.getId())
                && isDeclaredPlatform(edge.getFrom(), flat)) {
              libraries.add(module, chosenBy(edge.getFrom().getModuleVersion()));
            }
          }
        });
    JsonObject sources = new JsonObject();
    sources.add("libraries", libraries);
    sources.add("properties", importedProperties(project));
    return sources;
  }

  private static boolean isDeclaredPlatform(ResolvedComponentResult component, Resolved flat) {
    return component.getId() instanceof ModuleComponentIdentifier
        && flat.has(Coordinates.of(component.getModuleVersion(), "pom", ""))
        && component.getDependents().stream().anyMatch(it -> it.getFrom().equals(flat.root));
  }

  private static JsonObject chosenBy(ModuleVersionIdentifier platform) {
    JsonObject source = new JsonObject();
    source.addProperty("chooser", platform.getName() + " " + platform.getVersion());
    source.addProperty("bom", Coordinates.of(platform, "pom", "").toString());
    return source;
  }

  /** Of the BOMs that the plugin io.spring.dependency-management imports. */
  private static JsonObject importedProperties(Project project) {
    JsonObject properties = new JsonObject();
    if (project.getPluginManager().hasPlugin("io.spring.dependency-management")) {
      Object management = project.getExtensions().getByName("dependencyManagement");
      Map<?, ?> imported = (Map<?, ?>) InvokerHelper.getProperty(management, "importedProperties");
      imported.forEach(
          (name, value) -> {
            Object own = project.findProperty(name.toString());
            properties.addProperty(name.toString(), String.valueOf(own == null ? value : own));
          });
    }
    return properties;
  }
}
