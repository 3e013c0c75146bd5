package io.pandora.launcher;

import java.io.File;
import java.io.IOException;
import java.net.BindException;
import java.net.URL;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * The main class of {@code pandora host}'s JVM. It takes single steps from that command through a
 * pipe. Not API.
 *
 * <p>A request's words are a time limit in seconds, the step, an id, and the step's arguments. A
 * reply's are {@code ok} and the results, or the kind of an error and its message.
 */
public final class HostLauncher {
  /** As with the JVM's own {@code -XX:+ExitOnOutOfMemoryError}. */
  private static final int OUT_OF_MEMORY_STATUS = 3;

  private final SharedSar sar;
  private final ContainerCall call;
  private final HostCopies copies;

  /** By id, the apps that are loaded and whose {@code main} is yet to be called. */
  private final Map<String, GuestMain> loaded = new ConcurrentHashMap<>();

  private HostLauncher(long stopSeconds, HostCopies copies) throws Refusal {
    this.copies = copies;
    URL own = HostLauncher.class.getProtectionDomain().getCodeSource().getLocation();
    Installation installed =
        Installation.ofSharedSar(Installation.LOCATION_OPTION, new ArrayList<>());
    call =
        ContainerCall.forManyApps(
            installed, Collections.singletonList(own), Collections.emptyList());
    call.confineGuests();
    call.limitStopsTo(stopSeconds);
    sar = SharedSar.start(call);
    // Made first, so that it does not inherit and keep the context loader of this moment.
    Runtime.getRuntime().addShutdownHook(new Thread(sar::stopAll, "pandora-stop"));
    CommonPoolThreads.install(call.contextLoader());
    Thread.currentThread().setContextClassLoader(call.contextLoader());
    HeapReserve.take();
  }

  /** Takes the limit on a stop in seconds, then the pipes for steps and those for repairs. */
  public static void main(String[] args) throws InterruptedException {
    try {
      HostPipes steps = new HostPipes(args[1], args[2]);
      HostCopies copies = new HostCopies(new HostPipes(args[3], args[4]));
      HostLauncher host = new HostLauncher(Long.parseLong(args[0]), copies);
      while (true) {
        steps.write(host.answer(steps.read()));
      }
    } catch (Refusal refusal) {
      refusal.showAndExit();
    } catch (IOException commandIsGone) {
      System.exit(0);
    } catch (OutOfMemoryError e) {
      endForLackOfMemory();
    }
  }

  /** A host that can take no step would be out of reach. One that has ended can be restarted. */
  private static void endForLackOfMemory() {
    HeapReserve.release();
    try {
      System.err.println("pandora: the host is out of memory, and ends. Give it more with -J-Xmx.");
      System.exit(OUT_OF_MEMORY_STATUS);
    } finally {
      Runtime.getRuntime().halt(OUT_OF_MEMORY_STATUS);
    }
  }

  /** Each step has a thread of its own, so that none hangs the host or leaves it a thread local. */
  private List<String> answer(List<String> words) throws InterruptedException {
    long seconds = Long.parseLong(words.get(0));
    String name = words.get(1);
    String id = words.get(2);
    List<String> arguments = words.subList(3, words.size());
    FutureTask<List<?>> step = new FutureTask<>(() -> take(name, id, arguments));
    Thread thread = new Thread(step, "pandora-" + name);
    thread.start();
    try {
      List<String> reply = new ArrayList<>(Collections.singleton("ok"));
      step.get(seconds, TimeUnit.SECONDS).forEach(word -> reply.add(word.toString()));
      thread.join();
      return reply;
    } catch (TimeoutException e) {
      // If its activator returns after all, its main must not run.
      loaded.remove(id);
      thread.interrupt();
      return Arrays.asList("error", "it was not done after " + seconds + " s");
    } catch (ExecutionException e) {
      Throwable cause = e.getCause();
      if (cause instanceof Refusal) {
        return Arrays.asList(kindOf((Refusal) cause), cause.getMessage());
      }
      if (cause instanceof OutOfMemoryError && name.equals("stop")) {
        endForLackOfMemory();
      }
      cause.printStackTrace(System.err);
      return Arrays.asList("error", cause.toString());
    }
  }

  /** The command chooses its hint by this. A container's refusal comes as words, with no cause. */
  private static String kindOf(Refusal refusal) {
    Throwable cause = refusal.getCause();
    if (cause == null) {
      return "refused";
    }
    for (int i = 0; cause != null && i < GuestMain.MAX_CAUSES; i++, cause = cause.getCause()) {
      if (meansPortIsTaken(cause)) {
        return "port-taken";
      }
    }
    return "error";
  }

  /** Netty's native transports, shaded or not, and Spring Boot have exceptions of their own. */
  private static boolean meansPortIsTaken(Throwable failure) {
    String type = failure.getClass().getName();
    return failure instanceof BindException
        || type.endsWith(".Errors$NativeIoException")
        || type.endsWith(".PortInUseException");
  }

  private List<?> take(String step, String id, List<String> arguments)
      throws Refusal, InterruptedException {
    switch (step) {
      case "load-plugin":
        loadPlugin(id, new File(arguments.get(0)), arguments.get(1), arguments.get(2));
        return Collections.emptyList();
      case "load-app":
        List<String> plugins = arguments.subList(3, arguments.size());
        loadApp(id, new File(arguments.get(0)), arguments.get(1), arguments.get(2), plugins);
        return Collections.emptyList();
      case "start":
        CommonPoolThreads.renew(call.contextLoader());
        start(id, arguments.toArray(new String[0]));
        return Collections.emptyList();
      case "stop":
        HeapReserve.release();
        loaded.remove(id);
        return sar.stop(id);
      case "exit-status":
        Integer status = sar.exitStatus(id);
        return status == null ? Collections.emptyList() : Collections.singletonList(status);
      case "collect":
        CommonPoolThreads.renew(call.contextLoader());
        List<String> held = sar.collect();
        HeapReserve.take();
        return held;
      default:
        throw new IllegalStateException("unknown step " + step);
    }
  }

  private void loadPlugin(String id, File sarFolder, String stamps, String origin) throws Refusal {
    Tree files = new Tree(origin);
    Installation.readSarFolder(files, sarFolder);
    copies.guard(files, "", stamps);
    sar.loadPlugin(id, files);
  }

  private void loadApp(String id, File unpacked, String stamps, String name, List<String> plugins)
      throws Refusal {
    Installation app = Installation.ofJar(new File(unpacked, "app.jar"));
    copies.guard(app, stamps);
    ClassLoader loader = sar.loadApp(id, name, app, plugins);
    loaded.put(id, new GuestMain(MainMethod.find(app, loader), loader, name));
  }

  /** Starts a plugin, or an app's own plugins and then its {@code main}. */
  private void start(String id, String[] args) throws Refusal, InterruptedException {
    sar.start(id);
    GuestMain main = loaded.remove(id);
    if (main != null) {
      main.start(args, () -> sar.exitStatus(id), () -> sar.fail(id));
    }
  }
}
