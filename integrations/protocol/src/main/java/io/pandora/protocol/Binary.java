package io.pandora.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The pandora command, as a child process. */
public final class Binary {
  public static final int FACTS_FORMAT = 2;

  /** The JVM's exit statuses after SIGINT and SIGTERM, by which people stop a server. */
  private static final int INTERRUPTED = 130;

  private static final int TERMINATED = 143;

  private final File file;
  private final File folder;
  private final Map<String, String> environment;

  /**
   * Nothing is started yet.
   *
   * @param folder the working folder; null for the build tool's own
   */
  public Binary(File file, File folder, Map<String, String> environment) {
    this.file = file;
    this.folder = folder;
    this.environment = environment;
  }

  /** The classifier of this machine's binary, as release/platforms.sh names it. */
  public static String platform() {
    String system = System.getProperty("os.name").toLowerCase(Locale.ROOT);
    String processor = System.getProperty("os.arch");
    return (system.startsWith("mac") ? "osx" : system.replaceAll("[^a-z].*", ""))
        + "-"
        + processor.replace("amd64", "x86_64").replace("aarch64", "aarch_64");
  }

  /** What to do when no repository has this machine's binary. */
  public static String waysToGetOne() {
    return "Copy the repository of a Pandora release that has "
        + platform()
        + " into yours, or run maven-plugin-sim/install from Pandora's source on this machine,"
        + " which needs Rust.";
  }

  /** Whether an app that ended with this status has failed. */
  public static boolean isFailure(int status) {
    return status != 0 && status != INTERRUPTED && status != TERMINATED;
  }

  /**
   * Writes the facts of each module to a file, and has the binary act on them. It runs once, and
   * asks the tool over its pipes. A goal that fails says so in an event, not in the status.
   */
  public Events run(JsonArray facts, File factsFile, Tool tool)
      throws IOException, InterruptedException {
    Files.write(factsFile.toPath(), facts.toString().getBytes(UTF_8));
    Path stderr = Files.createTempFile(factsFile.toPath().getParent(), "stderr", null);
    try {
      ProcessBuilder command = command(Arrays.asList("tool", "goal", factsFile.getPath()));
      List<String> lines = new ArrayList<>();
      int status = await(command.redirectError(stderr.toFile()), it -> talk(it, tool, lines));
      if (status != 0) {
        String words = new String(Files.readAllBytes(stderr), UTF_8);
        throw new IOException("pandora ended with status " + status + ":\n" + words);
      }
      return new Events(String.join("\n", lines));
    } finally {
      // On Windows it may be open a little longer, which must not fail the build.
      stderr.toFile().delete();
    }
  }

  private static void talk(Process process, Tool tool, List<String> lines)
      throws IOException, InterruptedException {
    try (BufferedReader in =
            new BufferedReader(new InputStreamReader(process.getInputStream(), UTF_8));
        OutputStream out = process.getOutputStream()) {
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        lines.add(line);
        JsonObject event = Json.parse(line);
        switch (Json.text(event, "event")) {
          case "note":
            Events.linesOf(Json.text(event, "text")).forEach(tool::note);
            break;
          case "warning":
            if (tool.isNew(Json.text(event, "text"))) {
              Events.linesOf(Json.text(event, "text")).forEach(tool::warn);
            }
            break;
          case "resolve":
          case "reload":
          case "rerun":
            out.write((tool.reply(event) + "\n").getBytes(UTF_8));
            out.flush();
            break;
          default:
            // The caller acts on the others once the goal has ended.
        }
      }
    }
  }

  /** Runs it on this JVM's own terminal, and returns its exit status. */
  public int attach(List<String> arguments, File in) throws IOException, InterruptedException {
    return await(command(arguments).directory(in).inheritIO(), process -> {});
  }

  private ProcessBuilder command(List<String> arguments) {
    ProcessBuilder builder = new ProcessBuilder(file.getPath()).directory(folder);
    builder.command().addAll(arguments);
    builder.environment().putAll(environment);
    return builder;
  }

  private interface WhileRunning {
    void accept(Process process) throws IOException, InterruptedException;
  }

  /** The process ends with the build, and gets the time to shut down in order. */
  private static int await(ProcessBuilder builder, WhileRunning work)
      throws IOException, InterruptedException {
    Process process = builder.start();
    Thread hook = new Thread(() -> stop(process));
    Runtime.getRuntime().addShutdownHook(hook);
    try {
      work.accept(process);
      return process.waitFor();
    } finally {
      process.destroy();
      try {
        Runtime.getRuntime().removeShutdownHook(hook);
      } catch (IllegalStateException shuttingDown) {
        // Then it was the hook that ended the process.
      }
    }
  }

  private static void stop(Process process) {
    process.destroy();
    try {
      process.waitFor();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
