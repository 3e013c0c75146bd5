package io.pandora.gradle;

import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.artifacts.ModuleVersionIdentifier;
import org.gradle.api.artifacts.component.ComponentIdentifier;
import org.gradle.api.artifacts.component.ProjectComponentIdentifier;
import org.gradle.api.artifacts.result.ResolvedArtifactResult;
import org.gradle.api.artifacts.result.ResolvedComponentResult;
import org.gradle.api.artifacts.result.ResolvedDependencyResult;
import org.gradle.api.artifacts.result.ResolvedVariantResult;
import org.gradle.api.capabilities.Capability;

/** What one configuration resolves to. The files of projects need not be built yet. */
final class Resolved {
  /** The group of a dependency that is a plain file. */
  static final String FILES = "files";

  static final class Artifact {
    final Coordinates coordinates;

    /** Null for a component with no file, such as a platform. */
    final File file;

    /** Null for a plain file. */
    final ResolvedComponentResult component;

    Artifact(Coordinates coordinates, File file, ResolvedComponentResult component) {
      this.coordinates = coordinates;
      this.file = file;
      this.component = component;
    }

    boolean isOfProject() {
      return component != null && component.getId() instanceof ProjectComponentIdentifier;
    }
  }

  final Configuration configuration;
  final ResolvedComponentResult root;

  /** In class path order. A project's class folders all have the coordinates of its jar. */
  final List<Artifact> artifacts = new ArrayList<>();

  /** By group:artifact. */
  final Map<String, ResolvedComponentResult> components = new LinkedHashMap<>();

  /** {@code own} are the project's own class folders, which are no dependencies. */
  Resolved(Configuration configuration, Set<File> own) {
    this(configuration, configuration.getIncoming().getArtifacts().getArtifacts(), own);
  }

  /** The graph alone, for which no jar is downloaded. */
  static Resolved outline(Configuration configuration) {
    return new Resolved(configuration, Collections.emptySet(), Collections.emptySet());
  }

  private Resolved(Configuration configuration, Set<ResolvedArtifactResult> files, Set<File> own) {
    this.configuration = configuration;
    this.root = configuration.getIncoming().getResolutionResult().getRoot();
    Map<ComponentIdentifier, ResolvedComponentResult> byId = new LinkedHashMap<>();
    for (ResolvedComponentResult each :
        configuration.getIncoming().getResolutionResult().getAllComponents()) {
      byId.put(each.getId(), each);
      if (!each.getId().equals(root.getId())) {
        components.put(Coordinates.module(each.getModuleVersion()), each);
      }
    }
    Set<ResolvedComponentResult> withFiles = new HashSet<>();
    for (ResolvedArtifactResult each : files) {
      ResolvedComponentResult component = byId.get(each.getId().getComponentIdentifier());
      withFiles.add(component);
      if (component != null) {
        artifacts.add(new Artifact(coordinatesOf(each, component), each.getFile(), component));
      } else if (!own.contains(each.getFile())) {
        artifacts.add(new Artifact(ofFile(each.getFile(), this::has), each.getFile(), null));
      }
    }
    for (ResolvedComponentResult each : components.values()) {
      if (!withFiles.contains(each)) {
        artifacts.add(new Artifact(Coordinates.of(each.getModuleVersion(), "pom", ""), null, each));
      }
    }
  }

  private Coordinates coordinatesOf(
      ResolvedArtifactResult artifact, ResolvedComponentResult component) {
    ModuleVersionIdentifier module = component.getModuleVersion();
    String name = artifact.getFile().getName();
    String extension = extensionOf(artifact.getFile());
    boolean isProject = component.getId() instanceof ProjectComponentIdentifier;
    if (isProject && extension.equals("jar") && !name.endsWith(".jar")) {
      return Coordinates.of(module, "jar", featureOf(artifact.getVariant(), module));
    }
    String stem = stemOf(name, extension);
    String prefix = module.getName() + "-" + module.getVersion() + "-";
    String classifier = stem.startsWith(prefix) ? stem.substring(prefix.length()) : "";
    Coordinates usual =
        Coordinates.of(
            module, extension, isProject ? featureOf(artifact.getVariant(), module) : classifier);
    // Gradle's metadata may give a component any number of files, with any names.
    return has(usual) ? Coordinates.of(module, extension, stem) : usual;
  }

  /** Such as test-fixtures. Empty for the project's main code. */
  private static String featureOf(ResolvedVariantResult variant, ModuleVersionIdentifier module) {
    String feature = "";
    for (Capability capability : variant.getCapabilities()) {
      if (capability.getName().equals(module.getName())) {
        return "";
      } else if (capability.getName().startsWith(module.getName() + "-")) {
        feature = capability.getName().substring(module.getName().length() + 1);
      }
    }
    return feature;
  }

  static Coordinates ofFile(File file, Predicate<Coordinates> isTaken) {
    String extension = extensionOf(file);
    String stem = stemOf(file.getName(), extension);
    Coordinates coordinates = new Coordinates(FILES, stem, extension, "", "unspecified");
    for (int copy = 2; isTaken.test(coordinates); copy++) {
      coordinates = new Coordinates(FILES, stem + "-" + copy, extension, "", "unspecified");
    }
    return coordinates;
  }

  /** A folder, built or not, counts as a jar. */
  private static String extensionOf(File file) {
    String name = file.getName();
    if (name.endsWith(".jar.plugin")) {
      return "jar.plugin";
    }
    int dot = name.lastIndexOf('.');
    // The configuration cache is dropped when a file that was asked about is built.
    return dot < 0 || name.endsWith(".jar") || file.isDirectory() ? "jar" : name.substring(dot + 1);
  }

  private static String stemOf(String name, String extension) {
    return name.endsWith("." + extension)
        ? name.substring(0, name.length() - extension.length() - 1)
        : name;
  }

  boolean has(Coordinates coordinates) {
    return !versionsOf(coordinates, coordinates.version::equals).isEmpty();
  }

  /** The artifacts that differ from this at most in their version, if that is wanted. */
  List<Artifact> versionsOf(Coordinates coordinates, Predicate<String> isWanted) {
    String key = coordinates.withoutVersion();
    return artifacts.stream()
        .filter(each -> each.coordinates.name.equals(coordinates.name))
        .filter(each -> each.coordinates.withoutVersion().equals(key))
        .filter(each -> isWanted.test(each.coordinates.version))
        .collect(Collectors.toList());
  }

  /** A Kotlin Multiplatform library has no code, and names another module for the JVM. */
  String holderOf(String module) {
    ResolvedComponentResult component = components.get(module);
    if (component != null
        && component.getVariants().stream().anyMatch(it -> it.getExternalVariant().isPresent())) {
      for (ResolvedDependencyResult edge : edgesFrom(component)) {
        return Coordinates.module(edge.getSelected().getModuleVersion());
      }
    }
    return module;
  }

  /** Without constraints, which bring nothing in. */
  static List<ResolvedDependencyResult> edgesFrom(ResolvedComponentResult component) {
    return component.getDependencies().stream()
        .filter(edge -> edge instanceof ResolvedDependencyResult && !edge.isConstraint())
        .map(ResolvedDependencyResult.class::cast)
        .collect(Collectors.toList());
  }
}
