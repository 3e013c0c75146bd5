package io.pandora.gradle;

import com.google.gson.JsonObject;
import io.pandora.protocol.Failures;
import io.pandora.protocol.Json;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import org.gradle.api.Project;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.artifacts.result.DependencyResult;
import org.gradle.api.artifacts.result.UnresolvedDependencyResult;

/** Lists the versions that the project's repositories have of a library. */
final class Releases {
  private Releases() {}

  /** Gradle offers one version after the other to a rule that rejects them all. */
  static JsonObject answer(JsonObject request, Project project) {
    String newest = Coordinates.parse(Json.text(request, "artifact")).module() + ":+";
    Configuration probe =
        project.getConfigurations().detachedConfiguration(project.getDependencies().create(newest));
    Set<String> versions = new ConcurrentSkipListSet<>();
    probe
        .getResolutionStrategy()
        .getComponentSelection()
        .all(
            selection -> {
              versions.add(selection.getCandidate().getVersion());
              selection.reject("it is only listed");
            });
    for (DependencyResult edge : probe.getIncoming().getResolutionResult().getAllDependencies()) {
      if (versions.isEmpty() && edge instanceof UnresolvedDependencyResult) {
        Throwable failure = ((UnresolvedDependencyResult) edge).getFailure();
        if (!Graphs.isNotFound(failure)) {
          return Failures.unavailable(request, failure.getMessage());
        }
      }
    }
    return Json.answer(request, "releases", Json.arrayOf(versions));
  }
}
