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

/** Finds the version conflicts that will break the app, and their cures. */
@UntrackedTask(because = "Its result is what it prints")
public abstract class PandoraDoctor extends GoalTask {
  /** Adds the isolate lines to the end of the build file, and keeps them if they cure the app. */
  @Input
  @Optional
  @Option(option = "fix", description = "Adds the isolate lines to the build file.")
  public abstract Property<Boolean> getFix();

  /** A file with a stack trace, for which alone the task then answers. */
  @Input
  @Optional
  @Option(option = "error", description = "A file with the stack trace to answer for.")
  public abstract Property<String> getError();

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
    CommonSettings.addIfSet(facts.given(), "error", getError());
    CommonSettings.addIfSet(facts.given(), "failOnConflict", getFailOnConflict());
    facts.json.addProperty("archive", getReport().getOrNull());
    call("doctor", facts);
  }

  /** A running build cannot read its build file again, so a new one judges the edited project. */
  @Override
  JsonElement reply(JsonObject question, String goal, Facts facts)
      throws IOException, InterruptedException {
    if (!Json.text(question, "event").equals("rerun")) {
      return super.reply(question, goal, facts);
    }
    ProcessBuilder gradle = new ProcessBuilder(new ArrayList<>(getCommand().get()));
    gradle.command().addAll(Arrays.asList(getPath(), "--report=" + Json.text(question, "report")));
    if (getError().isPresent()) {
      gradle.command().add("--error=" + getError().get());
    }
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
