package io.pandora.maven;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.pandora.protocol.Binary;
import io.pandora.protocol.Events;
import io.pandora.protocol.Json;
import io.pandora.protocol.Tool;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.logging.Log;
import org.apache.maven.project.DefaultProjectBuildingRequest;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectBuilder;
import org.apache.maven.project.ProjectBuildingException;
import org.apache.maven.project.ProjectBuildingRequest;

/** One goal's talk with the binary: the facts of some modules go in, and events come out. */
final class Exchange implements Tool {
  private final List<Graphs> modules;
  private final Function<MavenProject, JsonObject> describe;
  private final ProjectBuilder builder;
  private final MavenSession session;
  private final Log log;
  private Events events;

  Exchange(
      List<Graphs> modules,
      Function<MavenProject, JsonObject> describe,
      ProjectBuilder builder,
      MavenSession session,
      Log log) {
    this.modules = new ArrayList<>(modules);
    this.describe = describe;
    this.builder = builder;
    this.session = session;
    this.log = log;
  }

  /** Fails if the binary reports an error. */
  void run(Binary binary, File file)
      throws IOException, InterruptedException, MojoFailureException {
    JsonArray facts = new JsonArray();
    modules.forEach(module -> facts.add(describe.apply(module.project)));
    events = binary.run(facts, file, this);
    if (!events.errors().isEmpty()) {
      throw new MojoFailureException(events.errors());
    }
  }

  List<JsonObject> events(String kind) {
    return events.of(kind);
  }

  /** What was resolved for the first module. */
  Graphs graphs() {
    return modules.get(0);
  }

  @Override
  public void note(String line) {
    log.info(line);
  }

  @Override
  public void warn(String line) {
    log.warn(line);
  }

  @Override
  public boolean isNew(String warning) {
    MavenProject project = graphs().project;
    String key = "io.pandora.warned " + warning;
    boolean isNew = project.getContextValue(key) == null;
    project.setContextValue(key, true);
    return isNew;
  }

  @Override
  public JsonElement reply(JsonObject question) {
    int module = question.get("module").getAsInt();
    if (Json.text(question, "event").equals("reload")) {
      return reload(module);
    }
    JsonArray answers = new JsonArray();
    Json.objects(question, "requests").forEach(it -> answers.add(modules.get(module).answer(it)));
    return answers;
  }

  /** Reads the module's POM anew, with this build's settings, profiles and properties. */
  private JsonObject reload(int module) {
    ProjectBuildingRequest request =
        new DefaultProjectBuildingRequest(session.getProjectBuildingRequest());
    // Another plugin may have changed the session's request for its own use.
    request.setProcessPlugins(true).setResolveDependencies(false);
    request.setRepositorySession(PomsOnDisk.sessionFor(session));
    JsonObject reply = new JsonObject();
    // Maven 3.8 would otherwise take a parent from memory, as it was before the edit.
    System.setProperty("maven.defaultProjectBuilder.disableGlobalModelCache", "true");
    try {
      File pom = ProjectFacts.pomOf(modules.get(module).project);
      MavenProject edited = builder.build(pom, request).getProject();
      modules.set(module, modules.get(module).of(edited, request.getRepositorySession()));
      reply.add("facts", describe.apply(edited));
    } catch (ProjectBuildingException e) {
      reply.addProperty("log", e.getMessage());
    }
    return reply;
  }
}
