package io.pandora.maven;

import com.google.gson.JsonObject;
import io.pandora.protocol.Json;
import java.io.File;
import java.io.IOException;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.ExecutionEvent;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.eclipse.aether.SessionData;

/**
 * Runs the goal {@code before} ahead of the steps that test, run or pack the app, and changes each
 * as the binary says. So a build needs no setting in Surefire, Jib or Spring Boot's plugin.
 */
final class LaterSteps extends BuildListener {
  private static final String FLAT_GRAPH = "io.pandora.flat-graph";

  private final PandoraMojo mojo;
  private final JsonObject event;

  private LaterSteps(PandoraMojo mojo, JsonObject event) {
    super(mojo.project);
    this.mojo = mojo;
    this.event = event;
  }

  /** It takes the place of any that an earlier goal of the module has set up. */
  static void watch(PandoraMojo mojo, Exchange exchange) {
    for (JsonObject event : exchange.events("isolation")) {
      LaterSteps steps = new LaterSteps(mojo, event);
      steps.data().set(steps.key(), steps);
      steps.join(mojo.session);
    }
  }

  /** Call it before the project's artifacts are replaced. */
  static void rememberFlatGraph(MavenProject project) {
    if (project.getContextValue(FLAT_GRAPH) == null) {
      project.setArtifactFilter(it -> !Artifact.SCOPE_TEST.equals(it.getScope()));
      project.setContextValue(FLAT_GRAPH, project.getArtifacts());
    }
  }

  private SessionData data() {
    return mojo.session.getRepositorySession().getData();
  }

  private String key() {
    return "io.pandora.steps." + mojo.project.getId();
  }

  /** Maven gives each goal the project's artifacts anew, so a change of them is for this step. */
  @Override
  @SuppressWarnings("unchecked") // This class has put the graph there.
  void before(ExecutionEvent step) throws IOException, InterruptedException, MojoFailureException {
    MojoExecution next = step.getMojoExecution();
    String name = next.getMojoDescriptor().getPluginDescriptor().getGoalPrefix();
    if (data().get(key()) != this || !Json.texts(event, "watched").contains(name)) {
      return;
    }
    JsonObject more = new JsonObject();
    more.add("step", describe(step, name));
    Exchange exchange = mojo.call("before", mojo.classes(), /* archive= */ null, more);
    Xpp3Dom settings = next.getConfiguration();
    for (JsonObject change : exchange.events("configure")) {
      childOf(settings, Json.text(change, "name")).setValue(Json.text(change, "text"));
    }
    Object flat = step.getProject().getContextValue(FLAT_GRAPH);
    if (flat != null && !exchange.events("flat-graph").isEmpty()) {
      step.getProject().setArtifacts((Set<Artifact>) flat);
    }
    for (JsonObject image : exchange.events("image")) {
      JibSettings.apply(image, settings, step.getProject());
    }
    next.setConfiguration(settings);
  }

  private JsonObject describe(ExecutionEvent step, String name) {
    MojoExecution next = step.getMojoExecution();
    JsonObject execution = new JsonObject();
    execution.addProperty("id", next.getExecutionId());
    execution.add("goals", Json.arrayOf(Collections.singleton(next.getGoal())));
    execution.add("settings", Settings.evaluated(step.getSession(), next));
    Set<String> properties = new TreeSet<>(step.getProject().getProperties().stringPropertyNames());
    properties.addAll(step.getSession().getUserProperties().stringPropertyNames());
    properties.addAll(step.getSession().getSystemProperties().stringPropertyNames());
    properties.removeIf(it -> !it.startsWith(name + "."));
    File artifact = step.getProject().getArtifact().getFile();

    JsonObject facts = new JsonObject();
    facts.addProperty("plugin", next.getPlugin().getKey());
    facts.add("execution", execution);
    facts.add("properties", Json.arrayOf(properties));
    facts.addProperty("artifact", artifact == null ? null : artifact.getPath());
    facts.addProperty("is-typed", next.getSource() == MojoExecution.Source.CLI);
    facts.add("typed-goals", Json.arrayOf(step.getSession().getGoals()));
    facts.add("isolation", event.get("isolation"));
    return facts;
  }

  /** It is added if it is absent. */
  static Xpp3Dom childOf(Xpp3Dom parent, String name) {
    if (parent.getChild(name) == null) {
      parent.addChild(new Xpp3Dom(name));
    }
    return parent.getChild(name);
  }
}
