package io.pandora.maven;

import com.google.gson.JsonObject;
import io.pandora.protocol.Json;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.artifact.DefaultArtifact;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Gives the compiler, tests and an IDE the versions and the isolation that the app's jar has. */
@Mojo(
    name = "prepare",
    defaultPhase = LifecyclePhase.PROCESS_RESOURCES,
    requiresDependencyResolution = ResolutionScope.RUNTIME,
    threadSafe = true)
public final class PrepareMojo extends AppMojo {
  @Override
  void perform() throws IOException, InterruptedException, MojoFailureException {
    if (!isApp()) {
      return;
    }
    Exchange exchange = call("prepare", classes(), /* archive= */ null);
    for (JsonObject event : exchange.events("class-path")) {
      LaterSteps.rememberFlatGraph(project);
      replaceArtifacts(Json.objects(event, "artifacts"), exchange.graphs());
    }
    LaterSteps.watch(this, exchange);
    // A POM may write @{argLine}, which Surefire leaves as it is if there is no such property.
    project.getProperties().putIfAbsent("argLine", "");
    if (Modules.binding(project.getPlugin(ProjectFacts.OURS), "repackage") != null) {
      // The last build's fat jar would pass for an up-to-date plain one. The jar plugin has had
      // both names.
      project.getProperties().putIfAbsent("jar.forceCreation", "true");
      project.getProperties().putIfAbsent("maven.jar.forceCreation", "true");
    }
  }

  /**
   * Maven resolves a project once, before its first goal, and gives each later goal those of these
   * artifacts that are in its scope. So this reaches every compiler and test runner.
   */
  private void replaceArtifacts(List<JsonObject> classPath, Graphs graphs) {
    Set<Artifact> artifacts = new LinkedHashSet<>();
    Set<String> taken = new HashSet<>();
    for (JsonObject entry : classPath) {
      Artifact artifact = graphs.resolved(Json.text(entry, "coordinates"));
      if (!taken.add(artifact.getDependencyConflictId())) {
        artifact = asFurtherVersion(artifact);
      }
      artifact.setScope(Json.text(entry, "scope"));
      artifacts.add(artifact);
    }
    project.setResolvedArtifacts(artifacts);
  }

  /**
   * Surefire refuses two artifacts that differ only in their version, so this gets a classifier.
   */
  private static Artifact asFurtherVersion(Artifact artifact) {
    String own = artifact.hasClassifier() ? artifact.getClassifier() + "-" : "";
    Artifact copy =
        new DefaultArtifact(
            artifact.getGroupId(),
            artifact.getArtifactId(),
            artifact.getVersion(),
            artifact.getScope(),
            artifact.getType(),
            own + "isolated-" + artifact.getBaseVersion(),
            artifact.getArtifactHandler());
    copy.setFile(artifact.getFile());
    copy.setResolved(true);
    copy.setDependencyTrail(artifact.getDependencyTrail());
    return copy;
  }
}
