package io.pandora.maven;

import com.google.gson.JsonObject;
import io.pandora.protocol.Json;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.InputLocation;
import org.apache.maven.project.MavenProject;

/** Which libraries have a version that the user wrote, and which have a managed one. */
final class VersionFacts {
  /** The models that the user edits, as group:artifact:version. */
  private final Set<String> ownModels = new HashSet<>();

  /** A property of such a model may set a version that a BOM names. */
  private final Set<Object> ownValues = new HashSet<>();

  private VersionFacts(List<MavenProject> modules) {
    for (MavenProject module : modules) {
      for (MavenProject each = module;
          each != null && each.getFile() != null;
          each = each.getParent()) {
        ownModels.add(each.getGroupId() + ":" + each.getArtifactId() + ":" + each.getVersion());
        ownValues.addAll(each.getOriginalModel().getProperties().values());
      }
    }
  }

  /** Only for the libraries of this answer, since a BOM may name thousands. */
  static JsonObject of(MavenProject project, List<MavenProject> modules, JsonObject answer) {
    Set<String> inGraph = new HashSet<>();
    for (JsonObject artifact : Json.objects(answer, "artifacts")) {
      String[] parts = Json.text(artifact, "coordinates").split(":", -1);
      inGraph.add(parts[0] + ":" + parts[1]);
    }
    List<Dependency> all = new ArrayList<>(project.getDependencies());
    for (MavenProject module : modules) {
      if (inGraph.contains(module.getGroupId() + ":" + module.getArtifactId())) {
        all.addAll(module.getDependencies());
      }
    }
    Set<String> managed = new TreeSet<>();
    if (project.getDependencyManagement() != null) {
      for (Dependency each : project.getDependencyManagement().getDependencies()) {
        all.add(each);
        managed.add(keyOf(each));
      }
    }
    VersionFacts facts = new VersionFacts(modules);
    Set<String> declared = new TreeSet<>();
    all.stream().filter(facts::isWrittenByUser).forEach(each -> declared.add(keyOf(each)));
    declared.retainAll(inGraph);
    managed.retainAll(inGraph);
    JsonObject versions = new JsonObject();
    versions.add("declared", Json.arrayOf(declared));
    versions.add("managed", Json.arrayOf(managed));
    return versions;
  }

  private boolean isWrittenByUser(Dependency dependency) {
    InputLocation place = dependency.getLocation("version");
    if (place == null || place.getSource() == null || ownValues.contains(dependency.getVersion())) {
      return true;
    }
    // The id of a model with a ${revision} is not interpolated.
    String model = place.getSource().getModelId();
    String withoutVersion = model.substring(0, model.lastIndexOf(':') + 1);
    return ownModels.stream().anyMatch(own -> own.startsWith(withoutVersion));
  }

  private static String keyOf(Dependency dependency) {
    return dependency.getGroupId() + ":" + dependency.getArtifactId();
  }
}
