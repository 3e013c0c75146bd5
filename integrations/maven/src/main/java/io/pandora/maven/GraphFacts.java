package io.pandora.maven;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.io.File;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.graph.DependencyNode;
import org.eclipse.aether.graph.Exclusion;

/** Writes a resolved tree as facts: its artifacts in class path order, and every edge. */
final class GraphFacts {
  /** Where Maven notes, when it is asked to be verbose, what became of a dependency. */
  private static final String LOST_TO = "conflict.winner";

  private static final String ASKED_VERSION = "premanaged.version";

  private final List<MavenProject> modules;
  private final Map<String, JsonObject> artifacts = new LinkedHashMap<>();

  private GraphFacts(List<MavenProject> modules) {
    this.modules = modules;
  }

  static JsonObject of(JsonObject request, List<DependencyNode> roots, List<MavenProject> modules) {
    GraphFacts facts = new GraphFacts(modules);
    JsonObject graph = new JsonObject();
    graph.add("request", request);
    graph.add("dependencies", facts.edgesTo(roots));
    JsonArray artifacts = new JsonArray();
    facts.artifacts.values().forEach(artifacts::add);
    graph.add("artifacts", artifacts);
    return graph;
  }

  /** False for a node that only stands for another path to an artifact. */
  static boolean isChosen(DependencyNode node) {
    return !node.getData().containsKey(LOST_TO);
  }

  /** The module that builds this artifact, or null. */
  static MavenProject moduleOf(Artifact artifact, List<MavenProject> modules) {
    for (MavenProject module : modules) {
      if (module.getGroupId().equals(artifact.getGroupId())
          && module.getArtifactId().equals(artifact.getArtifactId())
          && module.getVersion().equals(artifact.getBaseVersion())) {
        return module;
      }
    }
    return null;
  }

  private JsonArray edgesTo(List<DependencyNode> nodes) {
    JsonArray edges = new JsonArray();
    for (DependencyNode node : nodes) {
      edges.add(edgeTo(node));
      if (isChosen(node)) {
        add(node);
      }
    }
    return edges;
  }

  private static JsonObject edgeTo(DependencyNode node) {
    DependencyNode winner = isChosen(node) ? node : (DependencyNode) node.getData().get(LOST_TO);
    Object asked = node.getData().get(ASKED_VERSION);
    if (asked == null) {
      asked = node.getVersionConstraint();
    }
    JsonArray exclusions = new JsonArray();
    for (Exclusion exclusion : node.getDependency().getExclusions()) {
      exclusions.add(exclusion.getGroupId() + ":" + exclusion.getArtifactId());
    }
    JsonObject edge = new JsonObject();
    edge.addProperty("to", Coordinates.of(winner));
    edge.addProperty(
        "asked", asked == null ? node.getArtifact().getBaseVersion() : asked.toString());
    edge.addProperty("chosen", isChosen(node));
    edge.addProperty("optional", node.getDependency().isOptional());
    edge.add("exclusions", exclusions);
    return edge;
  }

  private void add(DependencyNode node) {
    Artifact artifact = node.getArtifact();
    JsonObject facts = new JsonObject();
    if (artifacts.putIfAbsent(Coordinates.of(node), facts) != null) {
      return;
    }
    facts.addProperty("coordinates", Coordinates.of(node));
    facts.addProperty("scope", node.getDependency().getScope());
    if (artifact.getFile() != null) {
      facts.addProperty("path", artifact.getFile().getAbsolutePath());
    }
    MavenProject module = moduleOf(artifact, modules);
    if (module != null) {
      facts.add("module", describe(module));
    }
    facts.add("dependencies", edgesTo(node.getChildren()));
  }

  private static JsonObject describe(MavenProject module) {
    File jar =
        new File(module.getBuild().getDirectory(), module.getBuild().getFinalName() + ".jar");
    JsonObject facts = new JsonObject();
    facts.addProperty("classes", module.getBuild().getOutputDirectory());
    facts.addProperty("jar", jar.getPath());
    return facts;
  }
}
