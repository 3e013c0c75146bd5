package io.pandora.gradle;

import java.util.HashMap;
import java.util.Map;
import org.gradle.api.artifacts.ModuleDependency;
import org.gradle.api.artifacts.ModuleVersionIdentifier;
import org.gradle.api.artifacts.dsl.DependencyHandler;

/** An artifact as the binary spells it: group:artifact[:extension[:classifier]]:version. */
final class Coordinates {
  final String group;
  final String name;
  final String extension;
  final String classifier;
  final String version;

  Coordinates(String group, String name, String extension, String classifier, String version) {
    this.group = word(group);
    this.name = word(name);
    this.extension = word(extension).replaceFirst("^[0-9]", "_$0");
    this.classifier = classifier.isEmpty() ? "" : word(classifier);
    this.version = version.replaceAll("^\\.|^$|[^A-Za-z0-9._+\\[\\](),-]", "_");
  }

  static Coordinates of(ModuleVersionIdentifier module, String extension, String classifier) {
    return new Coordinates(
        module.getGroup(), module.getName(), extension, classifier, module.getVersion());
  }

  static Coordinates parse(String text) {
    String[] parts = text.split(":", -1);
    String extension = parts.length == 3 ? "jar" : parts[2];
    String classifier = parts.length == 5 ? parts[3] : "";
    return new Coordinates(parts[0], parts[1], extension, classifier, parts[parts.length - 1]);
  }

  /** A project or a file may have any name, and no group. */
  private static String word(String text) {
    return text == null ? "_" : text.replaceAll("^\\.|^$|[^A-Za-z0-9._-]", "_");
  }

  static String module(String group, String name) {
    return word(group) + ":" + word(name);
  }

  static String module(ModuleVersionIdentifier id) {
    return module(id.getGroup(), id.getName());
  }

  String module() {
    return group + ":" + name;
  }

  String withoutVersion() {
    if (!classifier.isEmpty()) {
      return module() + ":" + extension + ":" + classifier;
    }
    return extension.equals("jar") ? module() : module() + ":" + extension;
  }

  /** A dependency on this artifact of a repository, and on what that needs. */
  ModuleDependency toDependency(DependencyHandler dependencies) {
    ModuleDependency dependency = (ModuleDependency) dependencies.create(module() + ":" + version);
    if (!classifier.isEmpty() || !(extension.equals("jar") || extension.equals("pom"))) {
      dependency.artifact(
          artifact -> {
            artifact.setName(name);
            artifact.setType(extension);
            artifact.setExtension(extension);
            artifact.setClassifier(classifier.isEmpty() ? null : classifier);
          });
    }
    return dependency;
  }

  /** As Gradle takes a rule that excludes. Either part may be a star. */
  static Map<String, String> exclusion(String group, String name) {
    Map<String, String> rule = new HashMap<>();
    if (!group.equals("*") && !group.isEmpty()) {
      rule.put("group", group);
    }
    if (!name.equals("*")) {
      rule.put("module", name);
    }
    return rule;
  }

  @Override
  public String toString() {
    return withoutVersion() + ":" + version;
  }
}
