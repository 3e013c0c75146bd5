package io.pandora.gradle;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.pandora.protocol.Json;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.gradle.StartParameter;
import org.gradle.api.Project;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.Optional;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;
import org.gradle.api.tasks.options.Option;

/** Finds version conflicts, and their cures. */
@UntrackedTask(because = "Its result is what it prints")
public abstract class PandoraDoctor extends GoalTask {
  /** Writes the recommended cure into the build's files, and keeps it if it cures the app. */
  @Input
  @Optional
  @Option(option = "fix", description = "Writes the recommended cure.")
  public abstract Property<Boolean> getFix();

  /** The same with isolate lines alone. An option of Gradle's cannot be a flag and take a value. */
  @Input
  @Optional
  @Option(option = "fix-isolate", description = "Writes only isolate lines.")
  public abstract Property<Boolean> getFixIsolate();

  /** Adds the conflicts that are found to the baseline, as false alarms. */
  @Input
  @Optional
  @Option(option = "accept", description = "Adds the conflicts to the baseline.")
  public abstract Property<Boolean> getAccept();

  /** A file with the stack trace or the log of a failed run. */
  @Input
  @Optional
  @Option(option = "error", description = "A file with the log of a failed run.")
  public abstract Property<String> getError();

  /** A shell command that passes if the app works. It runs in a copy of the build. */
  @Input
  @Optional
  @Option(option = "run", description = "A command that passes if the app works.")
  public abstract Property<String> getRun();

  /** The most times that the command is run. */
  @Input
  @Optional
  @Option(option = "max-runs", description = "The most times that the command is run.")
  public abstract Property<String> getMaxRuns();

  /** The seconds after which a run is ended. */
  @Input
  @Optional
  @Option(option = "run-timeout", description = "The seconds after which a run is ended.")
  public abstract Property<String> getRunTimeout();

  /** Also shows the notes, and every call on the way to a conflict. */
  @Input
  @Optional
  @Option(option = "verbose", description = "Also shows the notes, and whole call chains.")
  public abstract Property<Boolean> getVerbose();

  /** Whether a conflict fails the build. It does by default. */
  @Input
  @Optional
  @Option(option = "fail-on-conflict", description = "Whether a conflict fails the build.")
  public abstract Property<Boolean> getFailOnConflict();

  @Input
  @Optional
  protected abstract Property<String> getMainClass();

  /** A file for the verdict as JSON, in place of the log. */
  @Input
  @Optional
  @Option(option = "report", description = "For Pandora itself, when it checks a fix.")
  public abstract Property<String> getReport();

  /** Starts another build of this project, with this one's options. */
  @Internal
  protected abstract ListProperty<String> getCommand();

  @TaskAction
  void diagnose() throws IOException, InterruptedException {
    Facts facts = facts();
    CommonSettings.addIfSet(facts.given(), "mainClass", getMainClass());
    CommonSettings.addIfSet(facts.given(), "fix", getFix());
    if (getFixIsolate().getOrElse(false)) {
      facts.given().add(CommonSettings.setting("fix", "isolate"));
    }
    CommonSettings.addIfSet(facts.given(), "accept", getAccept());
    CommonSettings.addIfSet(facts.given(), "error", getError());
    CommonSettings.addIfSet(facts.given(), "run", getRun());
    CommonSettings.addIfSet(facts.given(), "maxRuns", getMaxRuns());
    CommonSettings.addIfSet(facts.given(), "runTimeout", getRunTimeout());
    CommonSettings.addIfSet(facts.given(), "verbose", getVerbose());
    CommonSettings.addIfSet(facts.given(), "failOnConflict", getFailOnConflict());
    facts.json.addProperty("archive", getReport().getOrNull());
    goal.call(this, "doctor", facts, question -> reply(question, facts));
  }

  /** A running build cannot read its build file again, so a new one judges the edited project. */
  private JsonElement reply(JsonObject question, Facts facts)
      throws IOException, InterruptedException {
    if (!Json.text(question, "event").equals("rerun")) {
      return goal.resolve(this, question, "doctor", facts);
    }
    ProcessBuilder gradle = new ProcessBuilder(new ArrayList<>(getCommand().get()));
    gradle.command().addAll(Arrays.asList(getPath(), "--report=" + Json.text(question, "report")));
    gradle.environment().put("JAVA_HOME", System.getProperty("java.home"));
    File log = new File(getTemporaryDir(), "again.log");
    Process process = gradle.redirectErrorStream(true).redirectOutput(log).start();
    try {
      process.getOutputStream().close();
      process.waitFor();
    } finally {
      process.destroy();
    }
    JsonObject reply = new JsonObject();
    reply.addProperty("log", new String(Files.readAllBytes(log.toPath()), StandardCharsets.UTF_8));
    return reply;
  }

  static List<String> commandFor(Project project) {
    StartParameter options = project.getGradle().getStartParameter();
    String script = File.separatorChar == '/' ? "bin/gradle" : "bin/gradle.bat";
    List<String> command = new ArrayList<>();
    command.add(new File(project.getGradle().getGradleHomeDir(), script).getPath());
    command.addAll(Arrays.asList("--no-daemon", "--quiet", "--console=plain"));
    command.add("--project-dir=" + project.getRootDir());
    command.add("--gradle-user-home=" + options.getGradleUserHomeDir());
    options.getInitScripts().forEach(file -> command.add("--init-script=" + file));
    options.getProjectProperties().forEach((name, it) -> command.add("-P" + name + "=" + it));
    options.getSystemPropertiesArgs().forEach((name, it) -> command.add("-D" + name + "=" + it));
    if (options.isOffline()) {
      command.add("--offline");
    }
    return command;
  }
}
