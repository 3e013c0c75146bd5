package io.pandora.launcher;

import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * The main class of {@code pandora host}'s JVM. It takes single steps from that command through a
 * pipe. A message is a count and then that many words, each a length and UTF-8. Not API.
 */
public final class HostLauncher {
  private final SharedSar sar;
  private final Map<String, HostedMain> loaded = new ConcurrentHashMap<>();

  private HostLauncher() throws Refusal {
    URL own = HostLauncher.class.getProtectionDomain().getCodeSource().getLocation();
    Map<String, Object> request = new HashMap<>(Collections.singletonMap("guests", true));
    sar = new SharedSar(request, Collections.singletonList(own), Collections.emptyList(), null);
    CommonPoolThreads.install(sar.hostsLoader);
    Thread.currentThread().setContextClassLoader(sar.hostsLoader);
    Runtime.getRuntime()
        .addShutdownHook(new Thread(() -> sar.step("stop-all", ""), "pandora-stop"));
  }

  /** Takes the two pipes' paths. */
  public static void main(String[] pipes) throws IOException, InterruptedException {
    try (DataInputStream in = new DataInputStream(new FileInputStream(pipes[0]));
        DataOutputStream out =
            new DataOutputStream(new BufferedOutputStream(new FileOutputStream(pipes[1])))) {
      HostLauncher host = new HostLauncher();
      while (true) {
        write(out, host.answer(read(in)));
      }
    } catch (Refusal refusal) {
      System.err.println("pandora: " + refusal.getMessage());
      System.exit(1);
    } catch (EOFException commandIsGone) {
      System.exit(0);
    }
  }

  /** Each step has a thread of its own, so that none hangs the host or leaves it a thread local. */
  private List<String> answer(List<String> words) throws InterruptedException {
    long seconds = Long.parseLong(words.get(0));
    FutureTask<List<?>> step =
        new FutureTask<>(() -> take(words.get(1), words.get(2), words.subList(3, words.size())));
    Thread thread = new Thread(step, "pandora-" + words.get(1));
    thread.start();
    try {
      List<String> reply = new ArrayList<>(Collections.singleton("ok"));
      step.get(seconds, TimeUnit.SECONDS).forEach(word -> reply.add(word.toString()));
      thread.join();
      return reply;
    } catch (TimeoutException e) {
      thread.interrupt();
      return Arrays.asList("error", "it was not done after " + seconds + " s");
    } catch (ExecutionException e) {
      Throwable cause = e.getCause();
      boolean isWorded = cause instanceof Refusal || cause instanceof IllegalArgumentException;
      return Arrays.asList("error", isWorded ? cause.getMessage() : cause.toString());
    }
  }

  private List<?> take(String step, String id, List<String> words)
      throws Refusal, InterruptedException {
    Map<String, Object> request = new HashMap<>();
    if (step.equals("load-plugin")) {
      Tree plugin = new Tree(words.get(0));
      Installation.readSarFolder(plugin, new File(words.get(1)));
      request.put("sar", plugin.toWire());
    } else if (step.equals("load-app")) {
      Installation app = Installation.prepare(new File(words.get(1), "app.jar"));
      request.put("name", words.get(0));
      request.put("mainClass", app.mainClass);
      request.put("app", app.app.toWire());
      request.put("bundled", app.bundled.toWire());
      request.put("plugins", words.subList(2, words.size()));
      ClassLoader loader = (ClassLoader) sar.step(step, id, request);
      loaded.put(id, new HostedMain(MainMethod.find(app, loader), loader, words.get(0)));
      return Collections.emptyList();
    }
    HostedMain main = loaded.remove(id);
    Object result = sar.step(step, id, request);
    if (main != null && step.equals("start")) {
      main.start(
          words.toArray(new String[0]),
          () -> (Integer) sar.step("exit-status", id),
          () -> sar.step("fail", id));
    }
    return result instanceof List
        ? (List<?>) result
        : result == null ? Collections.emptyList() : Collections.singletonList(result);
  }

  private static List<String> read(DataInputStream in) throws IOException {
    List<String> words = new ArrayList<>();
    for (int count = in.readInt(); count > 0; count--) {
      byte[] word = new byte[in.readInt()];
      in.readFully(word);
      words.add(new String(word, StandardCharsets.UTF_8));
    }
    return words;
  }

  private static void write(DataOutputStream out, List<String> words) throws IOException {
    out.writeInt(words.size());
    for (String word : words) {
      byte[] bytes = word.getBytes(StandardCharsets.UTF_8);
      out.writeInt(bytes.length);
      out.write(bytes);
    }
    out.flush();
  }
}
