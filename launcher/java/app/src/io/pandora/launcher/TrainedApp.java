package io.pandora.launcher;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Finds the app that a training's argument file is meant to start. That file names its app by an
 * absolute path, so in a copy of an unpacked folder it names the original.
 */
final class TrainedApp {
  private static final List<String> ARGUMENT_FILES = Arrays.asList("java.args", "java-aot.args");
  private static final File COMMAND_LINE = new File("/proc/self/cmdline");

  private TrainedApp() {}

  /** The app beside the argument file that the JVM was given, or else the one that it names. */
  static File insteadOf(File named) {
    // A fat jar's training lies in the cache, and is not copied with it.
    if (!new File(named.getParentFile(), "training").isDirectory()) {
      return named;
    }
    try {
      for (String word : commandLine()) {
        File file = new File(word.isEmpty() ? "" : word.substring(1));
        if (word.startsWith("@") && ARGUMENT_FILES.contains(file.getName())) {
          File folder = file.getCanonicalFile().getParentFile().getParentFile();
          File beside = new File(folder, named.getName());
          return beside.isFile() ? beside : named;
        }
      }
    } catch (IOException | ReflectiveOperationException notShown) {
      // docs/startup.md names the systems that do not show a JVM its command line.
    }
    return named;
  }

  /** As it was typed, before {@code java} replaced each argument file by its content. */
  private static List<String> commandLine() throws IOException, ReflectiveOperationException {
    List<String> words = new ArrayList<>();
    String added = System.getenv("JDK_JAVA_OPTIONS");
    if (added != null) {
      words.addAll(Arrays.asList(added.split(" ", -1)));
    }
    words.addAll(Arrays.asList(COMMAND_LINE.exists() ? fromKernel() : fromJdk()));
    return words;
  }

  private static String[] fromKernel() throws IOException {
    byte[] bytes = new byte[1 << 17];
    int length = 0;
    try (RandomAccessFile in = new RandomAccessFile(COMMAND_LINE, "r")) {
      for (int count; (count = in.read(bytes, length, bytes.length - length)) > 0; ) {
        length += count;
      }
    }
    Charset ofNames = Charset.forName(System.getProperty("sun.jnu.encoding"));
    return new String(bytes, 0, length, ofNames).split("\0", -1);
  }

  /** By reflection, since Java 8 lacks this API. */
  private static String[] fromJdk() throws ReflectiveOperationException {
    Class<?> handle = Class.forName("java.lang.ProcessHandle");
    Object info = handle.getMethod("info").invoke(handle.getMethod("current").invoke(null));
    Object words =
        Class.forName("java.lang.ProcessHandle$Info").getMethod("arguments").invoke(info);
    return (String[]) ((Optional<?>) words).map(it -> (Object) it).orElse(new String[0]);
  }
}
