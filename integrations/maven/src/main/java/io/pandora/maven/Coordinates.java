package io.pandora.maven;

import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.ArtifactTypeRegistry;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.graph.DependencyNode;

/** Artifacts as the binary spells them: group:artifact[:extension[:classifier]]:version. */
final class Coordinates {
  private Coordinates() {}

  /** A snapshot is spelled as it was asked for: by one of its builds, or as -SNAPSHOT. */
  static String of(DependencyNode node) {
    Artifact artifact = node.getArtifact();
    boolean isPinned =
        node.getVersion() != null && node.getVersion().toString().equals(artifact.getVersion());
    return of(artifact, isPinned ? artifact.getVersion() : artifact.getBaseVersion());
  }

  static String of(Artifact artifact, String version) {
    return withoutVersion(artifact) + ":" + version;
  }

  static String withoutVersion(Artifact artifact) {
    String key = artifact.getGroupId() + ":" + artifact.getArtifactId();
    if (!artifact.getClassifier().isEmpty()) {
      return key + ":" + artifact.getExtension() + ":" + artifact.getClassifier();
    }
    return artifact.getExtension().equals("jar") ? key : key + ":" + artifact.getExtension();
  }

  /** The type, if Maven knows it, says whether the artifact belongs on a class path. */
  static Artifact parse(String text, ArtifactTypeRegistry types) {
    String[] parts = text.split(":", -1);
    String extension = parts.length == 3 ? "jar" : parts[2];
    String classifier = parts.length == 5 ? parts[3] : "";
    String version = parts[parts.length - 1];
    return new DefaultArtifact(
        parts[0], parts[1], classifier, extension, version, types.get(extension));
  }
}
