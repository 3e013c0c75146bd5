package io.pandora.gradle;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.pandora.protocol.Binary;
import io.pandora.protocol.Events;
import io.pandora.protocol.Json;
import io.pandora.protocol.Tool;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Collections;
import java.util.Map;
import java.util.function.Supplier;
import org.gradle.api.GradleException;
import org.gradle.api.Project;
import org.gradle.api.Task;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.TaskInputs;
import org.gradle.jvm.toolchain.JavaInstallationMetadata;

/** The inputs of one of the binary's goals, and the call. Any task can have one. */
public abstract class Goal {
  /** Replies to one question of the binary's. */
  interface Replies {
    JsonElement to(JsonObject question) throws IOException, InterruptedException;
  }

  /** Null if the task comes from the configuration cache, where nothing can be resolved. */
  private transient Graphs live;

  protected abstract Property<String> getFacts();

  protected abstract RegularFileProperty getBinary();

  protected abstract ConfigurableFileCollection getRuntimeClassPath();

  /** The other files that the goal reads: those of isolated graphs, and of tests. */
  protected abstract ConfigurableFileCollection getOtherFiles();

  protected abstract RegularFileProperty getBaseline();

  /** Makes these the task's inputs. The facts are asked for only if the task is scheduled. */
  final void plan(Task task, Planner planner, Supplier<Facts> facts) {
    Project project = task.getProject();
    live = planner.graphs;
    getFacts().set(project.provider(() -> facts.get().toString()));
    getBinary().fileProvider(project.provider(planner.own::binary));
    getRuntimeClassPath().from(project.getConfigurations().named(Configurations.RUNTIME));
    getOtherFiles().from(project.provider(() -> facts.get().downloads()));
    getOtherFiles().from(project.file("pandora.baseline"));

    TaskInputs inputs = task.getInputs();
    inputs.property("pandora.facts", project.provider(() -> facts.get().withoutPaths()));
    inputs.property(
        "pandora.jdk", planner.jdk().map(JavaInstallationMetadata::getJavaRuntimeVersion));
    inputs
        .file(getBinary())
        .withPropertyName("pandora.binary")
        .withPathSensitivity(PathSensitivity.NONE);
    inputs
        .file(getBaseline())
        .withPropertyName("pandora.baseline")
        .withPathSensitivity(PathSensitivity.NONE)
        .optional();
    inputs
        .files(getRuntimeClassPath(), getOtherFiles())
        .withPropertyName("pandora.files")
        .withPathSensitivity(PathSensitivity.RELATIVE);
  }

  final Facts facts() {
    Facts facts = new Facts(getFacts().get());
    facts.matchFiles(getRuntimeClassPath().getFiles());
    CommonSettings.addIfSet(facts.given(), "baseline", getBaseline().getAsFile());
    return facts;
  }

  /** Fails if the binary reports an error. */
  final Events call(Task task, String goal, Facts facts) throws IOException, InterruptedException {
    return call(task, goal, facts, question -> resolve(task, question, goal, facts));
  }

  final Events call(Task task, String goal, Facts facts, Replies replies)
      throws IOException, InterruptedException {
    Files.createDirectories(facts.file("work").toPath());
    Binary binary = new Binary(executable(), facts.file("folder"), environment(facts));
    Tool gradle =
        new Tool() {
          @Override
          public void note(String line) {
            task.getLogger().lifecycle("{}", line);
          }

          /**
           * Gradle does not mark a warning. An indented line goes on from the one before, and the
           * doctor's report is one text.
           */
          @Override
          public void warn(String line) {
            boolean goesOn = line.isEmpty() || line.startsWith(" ") || goal.equals("doctor");
            task.getLogger().warn("{}", goesOn ? line : "pandora: warning: " + line);
          }

          @Override
          public JsonElement reply(JsonObject question) throws IOException, InterruptedException {
            return replies.to(question);
          }
        };
    Events events =
        binary.run(facts.forGoal(goal), new File(task.getTemporaryDir(), "facts.json"), gradle);
    if (!events.errors().isEmpty()) {
      throw new GradleException(events.errors());
    }
    return events;
  }

  final JsonElement resolve(Task task, JsonObject question, String goal, Facts facts) {
    if (live == null) {
      throw new GradleException(
          String.format(
              "%s needs a graph that was not known when the build was configured: %s%n"
                  + "If an included build isolates a dependency, repeat its isolate line in %s."
                  + " Otherwise, build with --no-configuration-cache.",
              task.getPath(), question.get("requests"), facts.file("file")));
    }
    JsonArray answers = new JsonArray();
    Json.objects(question, "requests")
        .forEach(it -> answers.add(Facts.withScopesFor(goal, live.answer(it))));
    return answers;
  }

  final File executable() {
    return OwnArtifacts.executable(getBinary().get().getAsFile());
  }

  static Map<String, String> environment(Facts facts) {
    return Collections.singletonMap("JAVA_HOME", facts.file("jdk").getPath());
  }
}
