package io.pandora.maven;

import com.google.gson.JsonObject;
import io.pandora.protocol.Failures;
import io.pandora.protocol.Json;
import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.maven.RepositoryUtils;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.DefaultDependencyResolutionRequest;
import org.apache.maven.project.DependencyResolutionException;
import org.apache.maven.project.DependencyResolutionRequest;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.eclipse.aether.DefaultRepositorySystemSession;
import org.eclipse.aether.RepositoryException;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.ArtifactProperties;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.graph.DependencyFilter;
import org.eclipse.aether.graph.DependencyNode;
import org.eclipse.aether.graph.Exclusion;
import org.eclipse.aether.resolution.ArtifactResolutionException;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.VersionRangeRequest;
import org.eclipse.aether.resolution.VersionRangeResult;
import org.eclipse.aether.transfer.ArtifactNotFoundException;
import org.eclipse.aether.transfer.MetadataNotFoundException;

/**
 * Answers the binary's requests in the running Maven, so the reactor, mirrors and offline mode all
 * apply. It never reads the project's artifacts, which the goal prepare may have replaced.
 */
final class Graphs {
  private static final String KEEP_LOSERS = "aether.conflictResolver.verbose";
  private static final String KEEP_ASKED_VERSIONS = "aether.dependencyManager.verbose";
  private static final String ONE_FILE_FOR_A_SNAPSHOT =
      "aether.artifactResolver.snapshotNormalization";
  private static final DependencyFilter CHOSEN = (node, parents) -> GraphFacts.isChosen(node);

  private final RepositorySystem system;
  private final ProjectDependenciesResolver projects;
  private final MavenSession session;
  private final RepositorySystemSession resolver;
  private final Boms boms;

  final MavenProject project;

  /** All that has been resolved, by coordinates. */
  private final Map<String, org.apache.maven.artifact.Artifact> resolved = new HashMap<>();

  Graphs(
      RepositorySystem system,
      ProjectDependenciesResolver projects,
      MavenSession session,
      RepositorySystemSession resolver,
      MavenProject project) {
    this.system = system;
    this.projects = projects;
    this.session = session;
    this.resolver = resolver;
    this.project = project;
    this.boms = new Boms(system, resolver, project);
  }

  /** For the same module, read anew in a session that remembers no POM. */
  Graphs of(MavenProject edited, RepositorySystemSession fresh) {
    return new Graphs(system, projects, session, fresh, edited);
  }

  JsonObject answer(JsonObject request) {
    List<DependencyNode> roots;
    try {
      if (Json.text(request, "kind").equals("releases")) {
        return releases(request);
      } else if (Json.text(request, "kind").equals("sources")) {
        VersionSources sources = new VersionSources(project, session, boms);
        return Json.answer(request, "sources", sources.describe(Json.texts(request, "libraries")));
      }
      roots = resolve(request);
    } catch (RepositoryException | DependencyResolutionException e) {
      List<JsonObject> alone = Json.objects(request, "roots");
      String subject =
          alone.isEmpty()
              ? ""
              : "cannot resolve what "
                  + Json.text(alone.get(0), "coordinates")
                  + " itself asks for: ";
      return isNotFound(e)
          ? Failures.notFound(request, subject + e.getMessage())
          : Failures.unavailable(request, subject + e.getMessage());
    }
    List<org.apache.maven.artifact.Artifact> artifacts = new ArrayList<>();
    List<String> trail = Collections.singletonList(project.getArtifact().getId());
    RepositoryUtils.toArtifacts(artifacts, roots, trail, CHOSEN);
    for (org.apache.maven.artifact.Artifact each : artifacts) {
      if (each.getFile() != null) {
        Artifact artifact = RepositoryUtils.toArtifact(each);
        resolved.putIfAbsent(Coordinates.of(artifact, artifact.getVersion()), each);
        resolved.putIfAbsent(Coordinates.of(artifact, artifact.getBaseVersion()), each);
      }
    }
    JsonObject answer = GraphFacts.of(request, roots, session.getAllProjects());
    if (Json.text(request, "kind").equals("project")) {
      answer.add("versions", VersionFacts.of(project, session.getAllProjects(), answer));
    }
    return answer;
  }

  /** Offline, Maven reports an artifact that it could not ask for as not found too. */
  private boolean isNotFound(Exception failure) {
    List<Exception> causes = new ArrayList<>();
    for (Throwable each : Failures.chainOf(failure)) {
      if (each instanceof ArtifactResolutionException) {
        ((ArtifactResolutionException) each)
            .getResults().stream()
                .filter(result -> !result.isResolved())
                .forEach(result -> causes.addAll(result.getExceptions()));
      }
    }
    return !session.isOffline()
        && !causes.isEmpty()
        && causes.stream().allMatch(ArtifactNotFoundException.class::isInstance);
  }

  /** An artifact that one of the answers has given with its file. */
  org.apache.maven.artifact.Artifact resolved(String coordinates) {
    return resolved.get(coordinates);
  }

  private List<DependencyNode> resolve(JsonObject request)
      throws RepositoryException, DependencyResolutionException {
    switch (Json.text(request, "kind")) {
      case "project":
        return ofProject(
            asDeclared(), verbose(), (node, parents) -> isPacked(node) || mayBePacked(node));
      case "changed":
        return changed(request);
      case "apart":
        return apart(Json.texts(request, "without"));
      case "alone":
        return alone(request);
      case "file":
        return file(Json.text(request, "artifact"));
      default:
        throw new IllegalArgumentException("this plugin cannot resolve " + request);
    }
  }

  /** Maven's own tree has one path to each artifact, and the facts have them all. */
  private DefaultRepositorySystemSession verbose() {
    return new DefaultRepositorySystemSession(resolver)
        .setConfigProperty(ONE_FILE_FOR_A_SNAPSHOT, false)
        .setConfigProperty(KEEP_LOSERS, true)
        .setConfigProperty(KEEP_ASKED_VERSIONS, true);
  }

  private List<DependencyNode> ofProject(
      MavenProject subject, DefaultRepositorySystemSession resolving, DependencyFilter needsFile)
      throws DependencyResolutionException {
    DependencyResolutionRequest request =
        new DefaultDependencyResolutionRequest(subject, resolving);
    request.setResolutionFilter(
        (node, parents) -> CHOSEN.accept(node, parents) && needsFile.accept(node, parents));
    return projects.resolve(request).getDependencyGraph().getChildren();
  }

  /** To resolve a project again, Maven would turn a pinned build of a snapshot into the latest. */
  @SuppressWarnings("deprecation")
  private MavenProject asDeclared() {
    MavenProject copy = project.clone();
    copy.setDependencyArtifacts(null);
    return copy;
  }

  private List<DependencyNode> apart(List<String> without) throws DependencyResolutionException {
    return ofProject(
        asDeclared(), without(without), (node, parents) -> isPacked(node) || !isYetToBeBuilt(node));
  }

  private DefaultRepositorySystemSession without(List<String> artifacts) {
    Set<String> barred = new HashSet<>();
    artifacts.forEach(each -> barred.add(Coordinates.withoutVersion(parse(each))));
    DefaultRepositorySystemSession resolving = verbose();
    return resolving.setDependencySelector(new Without(resolving.getDependencySelector(), barred));
  }

  private List<DependencyNode> changed(JsonObject request)
      throws RepositoryException, DependencyResolutionException {
    TrialProject trial = new TrialProject(asDeclared());
    List<Artifact> leftOut = new ArrayList<>();
    Json.texts(request, "without").forEach(it -> leftOut.add(parse(it)));
    Json.texts(request, "added").forEach(it -> trial.add(parse(it), leftOut));
    for (String version : Json.texts(request, "versions")) {
      Artifact release = parse(version);
      if (release.getExtension().equals("pom") && !dependsOn(release)) {
        trial.importBom(release, boms, new VersionSources(project, session, boms));
      } else {
        trial.setVersion(release);
      }
    }
    boolean needsFiles = request.get("files").getAsBoolean();
    return ofProject(
        trial.finish(),
        without(Json.texts(request, "without")),
        (node, parents) -> needsFiles && (isPacked(node) || mayBePacked(node)));
  }

  private boolean dependsOn(Artifact artifact) {
    return project.getDependencies().stream()
        .anyMatch(it -> it.getArtifactId().equals(artifact.getArtifactId()));
  }

  private JsonObject releases(JsonObject request) throws RepositoryException {
    Artifact all = parse(Json.text(request, "artifact")).setVersion("(,)");
    VersionRangeResult range =
        system.resolveVersionRange(
            resolver, new VersionRangeRequest(all, project.getRemoteProjectRepositories(), null));
    for (Exception failure : range.getExceptions()) {
      boolean isAbsent = failure instanceof MetadataNotFoundException && !session.isOffline();
      if (!isAbsent && range.getVersions().isEmpty()) {
        return Failures.unavailable(request, failure.getMessage());
      }
    }
    List<String> versions = new ArrayList<>();
    range.getVersions().forEach(it -> versions.add(it.toString()));
    return Json.answer(request, "releases", Json.arrayOf(versions));
  }

  private static boolean isPacked(DependencyNode node) {
    return scopeOf(node).equals("compile") || scopeOf(node).equals("runtime");
  }

  private boolean mayBePacked(DependencyNode node) {
    String scope = scopeOf(node);
    if (scope.equals("system")) {
      return new File(node.getArtifact().getProperty(ArtifactProperties.LOCAL_PATH, "")).isFile();
    }
    return scope.equals("provided") && !isYetToBeBuilt(node);
  }

  private static String scopeOf(DependencyNode node) {
    return node.getDependency() == null ? "" : node.getDependency().getScope();
  }

  /** Such as another module's test jar under `mvn compile`, which must not fail for lack of it. */
  private boolean isYetToBeBuilt(DependencyNode node) {
    Artifact artifact = node.getArtifact();
    return GraphFacts.moduleOf(artifact, session.getProjects()) != null
        && resolver.getWorkspaceReader().findArtifact(artifact) == null;
  }

  /** As for an empty project, so none of this project's dependency management applies. */
  private List<DependencyNode> alone(JsonObject request) throws RepositoryException {
    CollectRequest graph = new CollectRequest();
    graph.setRepositories(project.getRemoteProjectRepositories());
    for (JsonObject root : Json.objects(request, "roots")) {
      List<Exclusion> exclusions = new ArrayList<>();
      for (String exclusion : Json.texts(root, "exclusions")) {
        String[] parts = exclusion.split(":", -1);
        exclusions.add(new Exclusion(parts[0], parts[1], "*", "*"));
      }
      Artifact artifact = parse(Json.text(root, "coordinates"));
      graph.addDependency(new Dependency(artifact, "compile").setExclusions(exclusions));
    }
    for (String override : Json.texts(request, "overrides")) {
      graph.addManagedDependency(new Dependency(parse(override), ""));
    }
    DependencyFilter needsFile = (node, parents) -> GraphFacts.isChosen(node) && isPacked(node);
    return system
        .resolveDependencies(verbose(), new DependencyRequest(graph, needsFile))
        .getRoot()
        .getChildren();
  }

  /** As a graph, so that a relocation is followed. */
  private List<DependencyNode> file(String artifact) throws RepositoryException {
    Exclusion everything = new Exclusion("*", "*", "*", "*");
    CollectRequest graph = new CollectRequest();
    graph.setRepositories(project.getRemoteProjectRepositories());
    graph.addDependency(
        new Dependency(parse(artifact), "runtime")
            .setExclusions(Collections.singleton(everything)));
    return system
        .resolveDependencies(verbose(), new DependencyRequest(graph, CHOSEN))
        .getRoot()
        .getChildren();
  }

  private Artifact parse(String coordinates) {
    return Coordinates.parse(coordinates, resolver.getArtifactTypeRegistry());
  }
}
