package io.pandora.maven;

import java.io.File;
import java.util.List;
import org.apache.maven.execution.MavenSession;
import org.eclipse.aether.DefaultRepositoryCache;
import org.eclipse.aether.DefaultRepositorySystemSession;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.repository.WorkspaceReader;
import org.eclipse.aether.repository.WorkspaceRepository;

/** Hides the models that the reactor has in memory, so that Maven reads an edited POM again. */
final class PomsOnDisk implements WorkspaceReader {
  private final WorkspaceReader reactor;

  private PomsOnDisk(WorkspaceReader reactor) {
    this.reactor = reactor;
  }

  static RepositorySystemSession sessionFor(MavenSession build) {
    RepositorySystemSession usual = build.getRepositorySession();
    return new DefaultRepositorySystemSession(usual)
        .setCache(new DefaultRepositoryCache())
        .setWorkspaceReader(new PomsOnDisk(usual.getWorkspaceReader()));
  }

  @Override
  public WorkspaceRepository getRepository() {
    return reactor.getRepository();
  }

  @Override
  public File findArtifact(Artifact artifact) {
    return reactor.findArtifact(artifact);
  }

  @Override
  public List<String> findVersions(Artifact artifact) {
    return reactor.findVersions(artifact);
  }
}
