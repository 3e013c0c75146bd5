package io.pandora.gradle;

import com.google.gson.JsonObject;
import io.pandora.protocol.Events;
import io.pandora.protocol.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.Optional;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;
import org.gradle.api.tasks.options.Option;

/** Finds the version conflicts that will break the app, and their cures. */
@UntrackedTask(because = "Its result is what it prints")
public abstract class PandoraDoctor extends GoalTask {
  /** Adds the isolate lines to the end of the build file. */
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

  @TaskAction
  void diagnose() throws IOException, InterruptedException {
    Facts facts = facts();
    CommonSettings.addIfSet(facts.given(), "mainClass", getMainClass());
    CommonSettings.addIfSet(facts.given(), "fix", getFix());
    CommonSettings.addIfSet(facts.given(), "error", getError());
    CommonSettings.addIfSet(facts.given(), "failOnConflict", getFailOnConflict());
    Events events = exchange("doctor", facts);
    for (JsonObject edit : events.of("edit")) {
      append(BuildLines.of(Json.objects(edit, "changes")), facts.file("file").toPath());
    }
    report(events);
  }

  /** A build file is a program, so it is only added to, with the line ends that it has. */
  private static void append(List<String> lines, Path file) throws IOException {
    byte[] bytes = Files.exists(file) ? Files.readAllBytes(file) : new byte[0];
    String old = new String(bytes, StandardCharsets.ISO_8859_1);
    String end = old.contains("\r\n") ? "\r\n" : "\n";
    String text = (old.endsWith("\n") ? "" : end) + end + String.join(end, lines) + end;
    Files.write(
        file,
        text.getBytes(StandardCharsets.UTF_8),
        StandardOpenOption.CREATE,
        StandardOpenOption.APPEND);
  }
}
