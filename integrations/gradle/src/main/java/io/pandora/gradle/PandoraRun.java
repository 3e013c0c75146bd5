package io.pandora.gradle;

import com.google.gson.JsonObject;
import io.pandora.protocol.Binary;
import io.pandora.protocol.Json;
import java.io.File;
import java.io.IOException;
import java.util.Collections;
import javax.inject.Inject;
import org.gradle.api.GradleException;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.Optional;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;
import org.gradle.api.tasks.options.Option;
import org.gradle.process.ExecOperations;
import org.gradle.process.ExecSpec;

/** Runs the app isolated, in a JVM of its own. */
@UntrackedTask(because = "It runs the app")
@SuppressWarnings("JavaxInjectOnAbstractMethod") // Gradle implements it.
public abstract class PandoraRun extends GoalTask {
  /** The app's arguments, separated by spaces. Quotes keep a word together. */
  @Input
  @Optional
  @Option(option = "args", description = "The app's arguments, separated by spaces.")
  public abstract Property<String> getArguments();

  /** Options for the JVM, written in the same way. */
  @Input
  @Optional
  @Option(option = "jvm-args", description = "Options for the JVM, separated by spaces.")
  public abstract Property<String> getJvmArguments();

  @Input
  @Optional
  protected abstract Property<String> getMainClass();

  @Internal
  protected abstract DirectoryProperty getClassFolder();

  @Inject
  protected abstract ExecOperations getProcesses();

  @TaskAction
  void launch() throws IOException, InterruptedException {
    Facts facts = facts();
    facts.setFolders("classes", Collections.singleton(getClassFolder().get().getAsFile()));
    facts.json.addProperty("archive", new File(getTemporaryDir(), "run.jar").getPath());
    CommonSettings.addIfSet(facts.given(), "mainClass", getMainClass());
    CommonSettings.addIfSet(facts.given(), "arguments", getArguments());
    CommonSettings.addIfSet(facts.given(), "jvmArguments", getJvmArguments());
    for (JsonObject launch : call("run", facts).of("launch")) {
      // The daemon's own terminal is not the user's, so Gradle must start the process.
      int status = getProcesses().exec(spec -> describe(launch, facts, spec)).getExitValue();
      if (Binary.isFailure(status)) {
        throw new GradleException("the app ended with status " + status);
      }
    }
  }

  private void describe(JsonObject launch, Facts facts, ExecSpec process) {
    process.executable(goal.executable());
    process.args(Json.texts(launch, "arguments"));
    process.workingDir(facts.file("folder"));
    process.environment(Goal.environment(facts));
    process.setIgnoreExitValue(true);
  }
}
