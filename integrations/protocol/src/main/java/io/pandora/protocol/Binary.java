package io.pandora.protocol;

import com.google.gson.JsonObject;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** The pandora command, as a child process. */
public final class Binary {
  public static final int FACTS_FORMAT = 1;

  /** The JVM's exit statuses after SIGINT and SIGTERM, by which people stop a server. */
  private static final int INTERRUPTED = 130;

  private static final int TERMINATED = 143;

  private final File file;
  private final File folder;
  private final Map<String, String> environment;
  private final Consumer<String> log;

  /**
   * Nothing is started yet.
   *
   * @param folder the working folder; null for the build tool's own
   * @param log gets the lines of the binary's stderr
   */
  public Binary(File file, File folder, Map<String, String> environment, Consumer<String> log) {
    this.file = file;
    this.folder = folder;
    this.environment = environment;
    this.log = log;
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
   * Writes the facts to a file, and has the binary act on them. A goal that fails says so in an
   * event, not in the status.
   */
  public Events eventsFor(JsonObject facts, File factsFile)
      throws IOException, InterruptedException {
    Files.write(factsFile.toPath(), facts.toString().getBytes(StandardCharsets.UTF_8));
    Path stdout = Files.createTempFile(factsFile.toPath().getParent(), "stdout", null);
    Path stderr = Files.createTempFile(factsFile.toPath().getParent(), "stderr", null);
    try {
      ProcessBuilder command = command(Arrays.asList("tool", "goal", factsFile.getPath()));
      int status = await(command.redirectOutput(stdout.toFile()).redirectError(stderr.toFile()));
      if (status != 0) {
        throw new IOException("pandora ended with status " + status + ":\n" + text(stderr));
      }
      Events.linesOf(text(stderr)).forEach(log);
      return new Events(text(stdout));
    } finally {
      // On Windows these may be open a little longer, which must not fail the build.
      stdout.toFile().delete();
      stderr.toFile().delete();
    }
  }

  /** Runs it on this JVM's own terminal, and returns its exit status. */
  public int attach(List<String> arguments, File in) throws IOException, InterruptedException {
    return await(command(arguments).directory(in).inheritIO());
  }

  private ProcessBuilder command(List<String> arguments) {
    ProcessBuilder builder = new ProcessBuilder(file.getPath()).directory(folder);
    builder.command().addAll(arguments);
    builder.environment().putAll(environment);
    return builder;
  }

  /** The process ends with the build, and gets the time to shut down in order. */
  private static int await(ProcessBuilder builder) throws IOException, InterruptedException {
    Process process = builder.start();
    Thread hook = new Thread(() -> stop(process));
    Runtime.getRuntime().addShutdownHook(hook);
    try {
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

  private static String text(Path file) throws IOException {
    return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
  }
}
