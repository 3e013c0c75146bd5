package io.pandora.maven;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.DependencyManagement;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.resolution.ArtifactDescriptorException;

/** Gives a copy of a project the dependencies that it would have after an edit of its POM. */
final class TrialProject {
  private final List<Dependency> declared = new ArrayList<>();
  private final List<Dependency> managed = new ArrayList<>();
  private final MavenProject copy;

  TrialProject(MavenProject copy) {
    this.copy = copy;
    copy.getDependencies().forEach(it -> declared.add(it.clone()));
    if (copy.getDependencyManagement() != null) {
      copy.getDependencyManagement().getDependencies().forEach(it -> managed.add(it.clone()));
    }
  }

  /** In the place of the first dependency that is left out, if there is one. */
  void add(Artifact artifact, List<Artifact> leftOut) {
    int at = 0;
    while (at < declared.size() && !isAmong(declared.get(at), leftOut)) {
      at++;
    }
    Dependency dependency = dependencyOn(artifact);
    dependency.setScope("compile");
    declared.add(at, dependency);
  }

  void setVersion(Artifact release) {
    manage(release);
    declared.stream()
        .filter(it -> is(it, release))
        .forEach(it -> it.setVersion(release.getVersion()));
  }

  /** Does nothing for a POM that manages no version. */
  void importBom(Artifact bom, Boms boms, VersionSources sources)
      throws ArtifactDescriptorException {
    Map<String, Artifact> releases = boms.managedBy(bom);
    for (Dependency each : new ArrayList<>(managed)) {
      if (!releases.containsKey(keyOf(each)) && sources.isManagedBy(bom, keyOf(each))) {
        managed.remove(each);
      }
    }
    for (Map.Entry<String, Artifact> each : releases.entrySet()) {
      if (!sources.wouldDecide(bom, each.getKey())) {
        continue;
      }
      if (sources.isDeclaredWithVersion(each.getKey())) {
        manage(each.getValue());
      } else {
        setVersion(each.getValue());
      }
    }
  }

  private void manage(Artifact release) {
    if (managed.stream().noneMatch(it -> is(it, release))) {
      managed.add(dependencyOn(release));
    }
    managed.stream()
        .filter(it -> is(it, release))
        .forEach(it -> it.setVersion(release.getVersion()));
  }

  MavenProject finish() {
    DependencyManagement management = new DependencyManagement();
    management.setDependencies(managed);
    copy.getModel().setDependencyManagement(management);
    copy.getModel().setDependencies(declared);
    return copy;
  }

  private static Dependency dependencyOn(Artifact artifact) {
    Dependency dependency = new Dependency();
    dependency.setGroupId(artifact.getGroupId());
    dependency.setArtifactId(artifact.getArtifactId());
    dependency.setVersion(artifact.getVersion());
    dependency.setType(artifact.getExtension());
    dependency.setClassifier(artifact.getClassifier().isEmpty() ? null : artifact.getClassifier());
    return dependency;
  }

  private static boolean isAmong(Dependency dependency, List<Artifact> artifacts) {
    return artifacts.stream().anyMatch(it -> is(dependency, it));
  }

  private static boolean is(Dependency dependency, Artifact artifact) {
    String classifier = dependency.getClassifier() == null ? "" : dependency.getClassifier();
    return dependency.getArtifactId().equals(artifact.getArtifactId())
        && dependency.getGroupId().equals(artifact.getGroupId())
        && classifier.equals(artifact.getClassifier());
  }

  private static String keyOf(Dependency dependency) {
    return dependency.getGroupId() + ":" + dependency.getArtifactId();
  }
}
