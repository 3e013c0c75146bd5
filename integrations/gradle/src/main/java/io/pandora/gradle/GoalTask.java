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
import javax.inject.Inject;
import org.gradle.api.DefaultTask;
import org.gradle.api.GradleException;
import org.gradle.api.Project;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.FileCollection;
import org.gradle.api.file.FileSystemOperations;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFile;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.Optional;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.jvm.toolchain.JavaInstallationMetadata;
import org.gradle.work.DisableCachingByDefault;

/** A task that has the binary carry out a goal on the planned facts. */
@DisableCachingByDefault(because = "Each task says so itself")
@SuppressWarnings("JavaxInjectOnAbstractMethod") // Gradle implements them.
public abstract class GoalTask extends DefaultTask {
  /** Null if the task comes from the configuration cache, where nothing can be resolved. */
  private transient Graphs live;

  @Internal
  protected abstract Property<String> getFacts();

  @Input
  protected abstract Property<String> getJdkVersion();

  @InputFile
  @PathSensitive(PathSensitivity.NONE)
  protected abstract RegularFileProperty getBinary();

  @InputFiles
  @PathSensitive(PathSensitivity.RELATIVE)
  protected abstract ConfigurableFileCollection getRuntimeClassPath();

  /** The other files that the goal reads: those of isolated graphs, and of tests. */
  @InputFiles
  @PathSensitive(PathSensitivity.RELATIVE)
  protected abstract ConfigurableFileCollection getOtherFiles();

  @InputFile
  @Optional
  @PathSensitive(PathSensitivity.NONE)
  protected abstract RegularFileProperty getBaseline();

  @Inject
  protected abstract FileSystemOperations getFiles();

  @Input
  protected String getFactsWithoutPaths() {
    return new Facts(getFacts().get()).withoutPaths();
  }

  /** The facts are asked for only if the task is scheduled. */
  final void plannedBy(Planner planner, Supplier<Facts> facts) {
    Project project = getProject();
    live = planner.graphs;
    setGroup("pandora");
    getFacts().set(project.provider(() -> facts.get().toString()));
    getJdkVersion().set(planner.jdk().map(JavaInstallationMetadata::getJavaRuntimeVersion));
    getBinary().fileProvider(project.provider(planner.own::binary));
    getRuntimeClassPath().from(project.getConfigurations().named(Configurations.RUNTIME));
    getOtherFiles().from(project.provider(() -> facts.get().downloads()));
    getOtherFiles().from(project.file("pandora.baseline"));
  }

  final Facts facts() {
    Facts facts = new Facts(getFacts().get());
    facts.matchFiles(getRuntimeClassPath().getFiles());
    CommonSettings.addIfSet(facts.given(), "baseline", getBaseline().getAsFile());
    return facts;
  }

  /** Fails if the binary reports an error. */
  final Events call(String goal, Facts facts) throws IOException, InterruptedException {
    Files.createDirectories(facts.file("work").toPath());
    Binary binary = new Binary(executable(), facts.file("folder"), environment(facts));
    Tool gradle =
        new Tool() {
          @Override
          public void note(String line) {
            getLogger().lifecycle("{}", line);
          }

          /** Gradle does not mark a warning. An indented line goes on from the one before. */
          @Override
          public void warn(String line) {
            boolean goesOn = line.isEmpty() || line.startsWith(" ");
            getLogger().warn("{}", goesOn ? line : "pandora: warning: " + line);
          }

          @Override
          public JsonElement reply(JsonObject question) throws IOException, InterruptedException {
            return GoalTask.this.reply(question, goal, facts);
          }
        };
    Events events =
        binary.run(facts.forGoal(goal), new File(getTemporaryDir(), "facts.json"), gradle);
    if (!events.errors().isEmpty()) {
      throw new GradleException(events.errors());
    }
    return events;
  }

  JsonElement reply(JsonObject question, String goal, Facts facts)
      throws IOException, InterruptedException {
    if (live == null) {
      throw new GradleException(
          String.format(
              "%s needs a graph that was not known when the build was configured: %s%n"
                  + "If an included build isolates a dependency, repeat its isolate line in %s."
                  + " Otherwise, build with --no-configuration-cache.",
              getPath(), question.get("requests"), facts.file("file")));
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

  /** Copies the files into one folder. */
  final File gather(FileCollection files) throws IOException {
    File folder = new File(getTemporaryDir(), "classes");
    getFiles().delete(spec -> spec.delete(folder));
    getFiles().copy(spec -> spec.from(files).into(folder));
    Files.createDirectories(folder.toPath());
    return folder;
  }
}
