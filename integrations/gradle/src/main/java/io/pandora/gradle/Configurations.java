package io.pandora.gradle;

import io.pandora.gradle.Resolved.Artifact;
import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.gradle.api.GradleException;
import org.gradle.api.Project;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.artifacts.Dependency;
import org.gradle.api.artifacts.ModuleDependency;
import org.gradle.api.artifacts.ModuleVersionIdentifier;
import org.gradle.api.artifacts.ProjectDependency;
import org.gradle.api.artifacts.component.ComponentSelector;
import org.gradle.api.artifacts.component.ModuleComponentSelector;
import org.gradle.api.artifacts.component.ProjectComponentIdentifier;
import org.gradle.api.artifacts.result.DependencyResult;
import org.gradle.api.artifacts.result.ResolvedComponentResult;
import org.gradle.api.artifacts.result.ResolvedDependencyResult;
import org.gradle.api.artifacts.result.UnresolvedDependencyResult;
import org.gradle.api.attributes.Attribute;
import org.gradle.api.attributes.AttributeContainer;
import org.gradle.api.capabilities.Capability;
import org.gradle.api.plugins.JavaPlugin;
import org.gradle.api.tasks.SourceSetContainer;

/** Resolves the project's configurations as they are, without some modules, or roots alone. */
final class Configurations {
  static final String RUNTIME = JavaPlugin.RUNTIME_CLASSPATH_CONFIGURATION_NAME;
  static final String COMPILE = JavaPlugin.COMPILE_CLASSPATH_CONFIGURATION_NAME;

  private final Project project;
  private final Map<String, Resolved> known = new HashMap<>();

  /** A copy of each class path from just before it was resolved, by its name. */
  private final Map<String, Configuration> unresolved = new HashMap<>();

  Configurations(Project project) {
    this.project = project;
    project.getConfigurations().configureEach(this::copyBeforeResolving);
  }

  /** Gradle drops a configuration's rules once it is resolved, such as a BOM's versions. */
  private void copyBeforeResolving(Configuration configuration) {
    String name = configuration.getName();
    if (!name.matches("(compile|runtime|.*Compile|.*Runtime)Classpath")) {
      return;
    }
    configuration
        .getIncoming()
        .beforeResolve(
            resolving -> {
              // A copy inherits this listener, and has another name.
              if (resolving.getName().equals(name)) {
                unresolved.put(name, configuration.copyRecursive());
              }
            });
  }

  Resolved flat(String name) {
    return remembered(name, () -> project.getConfigurations().getByName(name));
  }

  /**
   * As if nothing depended on the modules of these artifacts. It is {@link #flat} if nothing does.
   */
  Resolved apart(String name, List<Coordinates> without) {
    Resolved flat = flat(name);
    List<ModuleVersionIdentifier> barred =
        without.stream()
            .map(each -> flat.components.get(each.module()))
            .filter(each -> each != null)
            .map(ResolvedComponentResult::getModuleVersion)
            .collect(Collectors.toList());
    if (barred.isEmpty()) {
      return flat;
    }
    return remembered(name + barred, () -> withAllVersions(() -> copyOf(flat, barred), flat));
  }

  /** As an edit of the build would leave it. */
  Configuration changed(
      String name, List<Coordinates> versions, List<Coordinates> without, List<Coordinates> added) {
    Resolved flat = flat(name);
    Supplier<Configuration> fresh =
        () -> {
          Configuration copy = copyOf(flat, Collections.emptyList());
          without.forEach(it -> copy.exclude(Coordinates.exclusion(it.group, it.name)));
          added.forEach(it -> copy.getDependencies().add(dependencyOn(it)));
          force(copy, versions);
          return copy;
        };
    return withAllVersions(fresh, flat);
  }

  /** Gradle excludes a module whole, and tests may need a classifier that the app does not pack. */
  List<Artifact> otherClassifiers(String name, List<Coordinates> without) {
    Set<String> modules = without.stream().map(Coordinates::module).collect(Collectors.toSet());
    Set<String> packed =
        without.stream().map(Coordinates::withoutVersion).collect(Collectors.toSet());
    return flat(name).artifacts.stream()
        .filter(each -> each.file != null && modules.contains(each.coordinates.module()))
        .filter(each -> !packed.contains(each.coordinates.withoutVersion()))
        .collect(Collectors.toList());
  }

  private Configuration copyOf(Resolved flat, List<ModuleVersionIdentifier> barred) {
    Configuration original = unresolved.get(flat.configuration.getName());
    if (original == null) {
      throw new GradleException(
          flat.configuration + " was resolved before io.pandora was applied. Apply it earlier.");
    }
    Configuration copy = original.copyRecursive();
    barred.forEach(each -> copy.exclude(Coordinates.exclusion(each.getGroup(), each.getName())));
    copy.getResolutionStrategy().deactivateDependencyLocking();
    VersionRules.lockRanges(copy, flat);
    return copy;
  }

  /**
   * The graph of an empty project, under this one's exclusions, substitutions and rejections.
   *
   * @param like the configuration whose kind of variants it takes
   */
  Configuration alone(String like, List<Dependency> roots, List<Coordinates> overrides) {
    Resolved flat = flat(RUNTIME);
    VersionRules rules = new VersionRules(flat);
    List<ModuleComponentSelector> excluded = new ArrayList<>();
    List<Coordinates> forced = new ArrayList<>(overrides);
    Supplier<Configuration> fresh =
        () -> {
          Configuration alone = detached(like, roots);
          excluded.forEach(
              it -> alone.exclude(Coordinates.exclusion(it.getGroup(), it.getModule())));
          rules.applyTo(alone, project);
          force(alone, forced);
          return alone;
        };
    Configuration first = withAllVersions(fresh, flat);
    for (int known = -1; known < forced.size(); ) {
      known = forced.size();
      addRejected(first, rules, forced);
      first = known < forced.size() ? withAllVersions(fresh, flat) : first;
    }
    excluded.addAll(excludedIn(flat, first));
    return excluded.isEmpty() ? first : withAllVersions(fresh, flat);
  }

  /** A module whose version is rejected gets the one that the build has. */
  private void addRejected(Configuration alone, VersionRules rules, List<Coordinates> forced) {
    for (DependencyResult edge : alone.getIncoming().getResolutionResult().getAllDependencies()) {
      String module = moduleOf(edge.getRequested());
      ResolvedComponentResult inApp = flat(RUNTIME).components.get(module);
      if (edge instanceof UnresolvedDependencyResult
          && inApp != null
          && rules.rejectsSomeVersionOf(module)
          && forced.stream().noneMatch(each -> each.module().equals(module))) {
        forced.add(Coordinates.of(inApp.getModuleVersion(), "jar", ""));
      }
    }
  }

  /**
   * Gradle does not tell what a library's POM excludes. It shows where a component lacks an edge in
   * the project's graph that it has alone.
   */
  private static List<ModuleComponentSelector> excludedIn(Resolved flat, Configuration alone) {
    List<ModuleComponentSelector> excluded = new ArrayList<>();
    for (ResolvedComponentResult own :
        alone.getIncoming().getResolutionResult().getAllComponents()) {
      ResolvedComponentResult inApp =
          flat.components.get(Coordinates.module(own.getModuleVersion()));
      if (inApp == null || !inApp.getId().equals(own.getId())) {
        continue;
      }
      Set<String> kept = new HashSet<>();
      for (ResolvedDependencyResult edge : Resolved.edgesFrom(inApp)) {
        kept.add(moduleOf(edge.getRequested()));
      }
      for (DependencyResult edge : own.getDependencies()) {
        if (!edge.isConstraint()
            && edge.getRequested() instanceof ModuleComponentSelector
            && !kept.contains(moduleOf(edge.getRequested()))) {
          excluded.add((ModuleComponentSelector) edge.getRequested());
        }
      }
    }
    return excluded;
  }

  private static String moduleOf(ComponentSelector selector) {
    if (!(selector instanceof ModuleComponentSelector)) {
      return selector.getDisplayName();
    }
    ModuleComponentSelector module = (ModuleComponentSelector) selector;
    return Coordinates.module(module.getGroup(), module.getModule());
  }

  private static void force(Configuration configuration, List<Coordinates> overrides) {
    configuration
        .getResolutionStrategy()
        .eachDependency(
            each -> {
              String module =
                  Coordinates.module(each.getTarget().getGroup(), each.getTarget().getName());
              overrides.stream()
                  .filter(override -> override.module().equals(module))
                  .findFirst()
                  .ifPresent(override -> each.useVersion(override.version));
            });
  }

  /** A dependency with no version, whose BOM is not in this graph, gets the one it has in flat. */
  private Configuration withAllVersions(Supplier<Configuration> fresh, Resolved flat) {
    Set<String> lent = new HashSet<>();
    while (true) {
      Configuration attempt = fresh.get();
      for (String each : lent) {
        attempt
            .getDependencyConstraints()
            .add(project.getDependencies().getConstraints().create(each));
      }
      int before = lent.size();
      for (DependencyResult edge :
          attempt.getIncoming().getResolutionResult().getAllDependencies()) {
        ResolvedComponentResult inApp = flat.components.get(moduleOf(edge.getRequested()));
        if (edge instanceof UnresolvedDependencyResult
            && !edge.isConstraint()
            && inApp != null
            && ((ModuleComponentSelector) edge.getRequested()).getVersion().isEmpty()) {
          lent.add(inApp.getModuleVersion().toString());
        }
      }
      if (lent.size() == before) {
        return attempt;
      }
    }
  }

  Configuration detached(String like, List<Dependency> roots) {
    Dependency[] copies = roots.stream().map(Dependency::copy).toArray(Dependency[]::new);
    Configuration detached = project.getConfigurations().detachedConfiguration(copies);
    AttributeContainer from = project.getConfigurations().getByName(like).getAttributes();
    from.keySet().forEach(key -> copy(key, from, detached.getAttributes()));
    return detached;
  }

  private static <T> void copy(Attribute<T> key, AttributeContainer from, AttributeContainer to) {
    to.attribute(key, from.getAttribute(key));
  }

  /**
   * Dependencies on what the binary names, in each variant that the project takes of it: by
   * capability, or by configuration.
   */
  List<Dependency> variantsOf(Coordinates coordinates) {
    Resolved flat = flat(RUNTIME);
    ResolvedComponentResult component = flat.components.get(coordinates.module());
    Map<String, Dependency> variants = new LinkedHashMap<>();
    for (Dependency each : flat.configuration.getAllDependencies()) {
      if (each instanceof ProjectDependency
          && ((ProjectDependency) each).getTargetConfiguration() != null
          && Coordinates.module(each.getGroup(), each.getName()).equals(coordinates.module())) {
        variants.put(((ProjectDependency) each).getTargetConfiguration(), each.copy());
      }
    }
    if (variants.isEmpty() && component != null && coordinates.classifier.isEmpty()) {
      for (ResolvedDependencyResult edge : component.getDependents()) {
        List<Capability> wanted = edge.getRequested().getRequestedCapabilities();
        Dependency dependency = dependencyOn(coordinates);
        if (!edge.isConstraint() && dependency instanceof ModuleDependency) {
          for (Capability each : wanted) {
            ((ModuleDependency) dependency)
                .capabilities(it -> it.requireCapability(each.getGroup() + ":" + each.getName()));
          }
          variants.put(wanted.toString(), dependency);
        }
      }
    }
    return variants.isEmpty()
        ? Collections.singletonList(dependencyOn(coordinates))
        : new ArrayList<>(variants.values());
  }

  /** A dependency on what the binary names, be that a project, a plain file or a library. */
  Dependency dependencyOn(Coordinates coordinates) {
    for (Artifact known : flat(RUNTIME).versionsOf(coordinates, coordinates.version::equals)) {
      if (known.component == null) {
        return project.getDependencies().create(project.files(known.file));
      } else if (known.isOfProject()) {
        return dependencyOnProject(known);
      }
    }
    return coordinates.toDependency(project.getDependencies());
  }

  private Dependency dependencyOnProject(Artifact artifact) {
    ModuleVersionIdentifier module = artifact.component.getModuleVersion();
    Project other = projectOf(artifact);
    // Gradle finds the project of an included build by its coordinates.
    Dependency dependency =
        other == null
            ? project.getDependencies().create(module.toString())
            : project.getDependencies().project(Collections.singletonMap("path", other.getPath()));
    String feature = artifact.coordinates.classifier;
    if (!feature.isEmpty()) {
      String capability = module.getGroup() + ":" + module.getName() + "-" + feature;
      ((ModuleDependency) dependency).capabilities(it -> it.requireCapability(capability));
    }
    return dependency;
  }

  /** Null for a project of another build. */
  Project projectOf(Artifact artifact) {
    return projectOf(artifact.component, flat(RUNTIME), project);
  }

  /** Null for a library, too. */
  static Project projectOf(ResolvedComponentResult component, Resolved flat, Project project) {
    if (!(component.getId() instanceof ProjectComponentIdentifier)) {
      return null;
    }
    ProjectComponentIdentifier id = (ProjectComponentIdentifier) component.getId();
    ProjectComponentIdentifier own = (ProjectComponentIdentifier) flat.root.getId();
    boolean isHere = id.getBuild().getBuildPath().equals(own.getBuild().getBuildPath());
    return isHere ? project.findProject(id.getProjectPath()) : null;
  }

  Resolved resolve(Configuration configuration) {
    Set<File> own = new HashSet<>();
    project
        .getExtensions()
        .getByType(SourceSetContainer.class)
        .forEach(each -> own.addAll(each.getOutput().getFiles()));
    return new Resolved(configuration, own);
  }

  private Resolved remembered(String key, Supplier<Configuration> configuration) {
    Resolved resolved = known.get(key);
    if (resolved == null) {
      resolved = resolve(configuration.get());
      known.put(key, resolved);
    }
    return resolved;
  }
}
