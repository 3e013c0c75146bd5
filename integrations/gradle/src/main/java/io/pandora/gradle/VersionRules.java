package io.pandora.gradle;

import com.google.gson.JsonObject;
import io.pandora.protocol.Json;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.gradle.api.Project;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.artifacts.DependencyConstraint;
import org.gradle.api.artifacts.ModuleVersionIdentifier;
import org.gradle.api.artifacts.ModuleVersionSelector;
import org.gradle.api.artifacts.component.ModuleComponentSelector;
import org.gradle.api.artifacts.component.ProjectComponentIdentifier;
import org.gradle.api.artifacts.result.ComponentSelectionReason;
import org.gradle.api.artifacts.result.DependencyResult;
import org.gradle.api.artifacts.result.ResolvedComponentResult;
import org.gradle.api.artifacts.result.ResolvedDependencyResult;

/** What a build says of versions, as far as its resolved graph shows. */
final class VersionRules {
  private final Resolved flat;
  private final Set<String> declared = new TreeSet<>();

  /** By the module that is asked for, the one that takes its place. */
  private final Map<String, ResolvedComponentResult> substitutes = new HashMap<>();

  /** By module, the versions that some project of the build rejects. */
  private final Map<String, Set<String>> rejected = new HashMap<>();

  VersionRules(Resolved flat) {
    this.flat = flat;
    read(flat.root);
    flat.components.values().forEach(this::read);
  }

  private void read(ResolvedComponentResult from) {
    for (DependencyResult edge : from.getDependencies()) {
      if (!(edge.getRequested() instanceof ModuleComponentSelector)) {
        continue;
      }
      ModuleComponentSelector asked = (ModuleComponentSelector) edge.getRequested();
      String module = Coordinates.module(asked.getGroup(), asked.getModule());
      if (from.getId() instanceof ProjectComponentIdentifier) {
        if (!asked.getVersion().isEmpty()) {
          declared.add(module);
        }
        for (String version : asked.getVersionConstraint().getRejectedVersions()) {
          rejected.computeIfAbsent(module, unused -> new TreeSet<>()).add(version);
        }
      }
      if (edge instanceof ResolvedDependencyResult) {
        ResolvedComponentResult selected = ((ResolvedDependencyResult) edge).getSelected();
        if (!Coordinates.module(selected.getModuleVersion()).equals(module)) {
          substitutes.put(module, selected);
        }
      }
    }
  }

  JsonObject toFacts() {
    Set<String> managed = new TreeSet<>();
    flat.components.forEach(
        (module, component) -> {
          ComponentSelectionReason reason = component.getSelectionReason();
          if (reason.isConstrained() || reason.isForced() || reason.isSelectedByRule()) {
            managed.add(module);
          }
          if (reason.isForced()) {
            declared.add(module);
          }
        });
    JsonObject facts = new JsonObject();
    facts.add("declared", Json.arrayOf(declared));
    facts.add("managed", Json.arrayOf(managed));
    return facts;
  }

  boolean rejectsSomeVersionOf(String module) {
    return rejected.containsKey(module);
  }

  /** Applies the substitutions and the rejections. A range takes the version that the build has. */
  void applyTo(Configuration other, Project project) {
    other
        .getResolutionStrategy()
        .getDependencySubstitution()
        .all(
            each -> {
              if (each.getRequested() instanceof ModuleComponentSelector) {
                ModuleComponentSelector asked = (ModuleComponentSelector) each.getRequested();
                ResolvedComponentResult substitute =
                    substitutes.get(Coordinates.module(asked.getGroup(), asked.getModule()));
                if (substitute != null) {
                  each.useTarget(targetOf(substitute, project));
                }
              }
            });
    lockRanges(other, flat);
    rejected.forEach(
        (module, versions) -> {
          DependencyConstraint constraint =
              project.getDependencies().getConstraints().create(module);
          constraint.version(it -> it.reject(versions.toArray(new String[0])));
          other.getDependencyConstraints().add(constraint);
        });
  }

  /** Gradle finds the project of an included build by its coordinates. */
  private Object targetOf(ResolvedComponentResult component, Project project) {
    Project own = Configurations.projectOf(component, flat, project);
    return own == null ? component.getModuleVersion().toString() : own;
  }

  /** A lock file has no lines for another configuration, so a range takes its version from flat. */
  static void lockRanges(Configuration other, Resolved flat) {
    other
        .getResolutionStrategy()
        .eachDependency(
            each -> {
              ModuleVersionSelector target = each.getTarget();
              ResolvedComponentResult locked =
                  flat.components.get(Coordinates.module(target.getGroup(), target.getName()));
              if (locked != null && isDynamic(target.getVersion())) {
                ModuleVersionIdentifier chosen = locked.getModuleVersion();
                each.useVersion(chosen.getVersion());
              }
            });
  }

  private static boolean isDynamic(String version) {
    return version != null && version.matches(".*\\+|[\\[\\](].*|latest\\..*");
  }
}
