package io.pandora.maven;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.resolution.ArtifactDescriptorException;
import org.eclipse.aether.resolution.ArtifactDescriptorRequest;

/** Reads each BOM once, with the BOMs that it imports. */
final class Boms {
  private final RepositorySystem system;
  private final RepositorySystemSession session;
  private final MavenProject project;
  private final Map<String, Map<String, Artifact>> known = new HashMap<>();

  Boms(RepositorySystem system, RepositorySystemSession session, MavenProject project) {
    this.system = system;
    this.session = session;
    this.project = project;
  }

  /** By their coordinates without the version. */
  Map<String, Artifact> managedBy(Artifact bom) throws ArtifactDescriptorException {
    Map<String, Artifact> managed = known.get(bom.toString());
    if (managed == null) {
      managed = new LinkedHashMap<>();
      ArtifactDescriptorRequest request =
          new ArtifactDescriptorRequest(bom, project.getRemoteProjectRepositories(), null);
      for (Dependency each :
          system.readArtifactDescriptor(session, request).getManagedDependencies()) {
        managed.putIfAbsent(Coordinates.withoutVersion(each.getArtifact()), each.getArtifact());
      }
      known.put(bom.toString(), managed);
    }
    return managed;
  }
}
