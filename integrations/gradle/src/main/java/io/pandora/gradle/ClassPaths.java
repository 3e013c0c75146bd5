package io.pandora.gradle;

import com.google.gson.JsonObject;
import io.pandora.gradle.Resolved.Artifact;
import io.pandora.protocol.Json;
import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.gradle.api.Project;
import org.gradle.api.file.FileCollection;
import org.gradle.api.tasks.SourceSet;

/** Gives compilers and tests the app's own versions, and after them the isolated libraries. */
final class ClassPaths {
  private enum Use {
    COMPILING,
    RUNNING
  }

  private final Project project;
  private final Planner planner;
  private final Map<String, FileCollection> known = new HashMap<>();

  ClassPaths(Project project, Planner planner) {
    this.project = project;
    this.planner = planner;
  }

  /** The main runtime class path stays flat, since a launch corrects it by the build's notes. */
  void replace() {
    replaceForCompiler(planner.main());
    for (SourceSet tests : Graphs.testsOf(project)) {
      replaceForCompiler(tests);
      String name = tests.getRuntimeClasspathConfigurationName();
      tests.setRuntimeClasspath(replaced(tests.getRuntimeClasspath(), name, Use.RUNNING));
    }
  }

  private void replaceForCompiler(SourceSet sources) {
    String name = sources.getCompileClasspathConfigurationName();
    sources.setCompileClasspath(replaced(sources.getCompileClasspath(), name, Use.COMPILING));
  }

  /** What the class path has beside its configuration stays. */
  private FileCollection replaced(FileCollection old, String name, Use use) {
    return lazily(
        () -> {
          if (!planner.isolates()) {
            return old;
          }
          return known.computeIfAbsent(name, unused -> isolated(old, name, use));
        });
  }

  private FileCollection isolated(FileCollection old, String name, Use use) {
    Configurations configurations = planner.graphs.configurations;
    List<Coordinates> without = planner.isolated();
    Resolved flat = configurations.flat(name);
    Resolved apart = configurations.apart(name, without);
    if (apart == flat) {
      return old;
    }
    Map<String, JsonObject> nodes = new HashMap<>();
    planner.facts().nodes().forEach(it -> nodes.putIfAbsent(Json.text(it, "coordinates"), it));
    List<File> more = new ArrayList<>();
    for (JsonObject entry : Json.objects(planner.events("class-path").get(0), "artifacts")) {
      Coordinates coordinates = Coordinates.parse(Json.text(entry, "coordinates"));
      if (isLacking(coordinates, Json.text(entry, "scope"), apart, use)) {
        more.addAll(filesOf(nodes.get(coordinates.toString()), flat));
      }
    }
    configurations.otherClassifiers(name, without).forEach(each -> more.add(each.file));
    return project.files(
        old.minus(flat.configuration),
        apart.configuration,
        project.files(more).builtBy(flat.configuration));
  }

  /** Only a compiler has a use for a second version. */
  private static boolean isLacking(Coordinates jar, String scope, Resolved apart, Use use) {
    if (use == Use.COMPILING) {
      return scope.equals("compile") && !apart.has(jar);
    }
    boolean isPacked = scope.equals("compile") || scope.equals("runtime");
    return isPacked && apart.versionsOf(jar, version -> true).isEmpty();
  }

  /** What a task makes is taken in the form that the configuration has, which is then built. */
  private static List<File> filesOf(JsonObject node, Resolved flat) {
    Coordinates coordinates = Coordinates.parse(Json.text(node, "coordinates"));
    List<File> files = new ArrayList<>();
    if (node.has("module") || coordinates.group.equals(Resolved.FILES)) {
      for (Artifact each : flat.versionsOf(coordinates, version -> true)) {
        files.add(each.file);
      }
    } else {
      files.add(new File(Json.text(node, "path")));
    }
    return files;
  }

  private FileCollection lazily(Callable<Object> files) {
    return project.files(files);
  }
}
