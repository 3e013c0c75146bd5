package io.pandora.container.hosting;

import io.pandora.container.context.ContextViews;
import io.pandora.container.loader.AppClassLoader;
import java.net.URLStreamHandlerFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Where calls that would claim the whole JVM end up under {@code pandora host}. Not API. */
public final class GuestRedirects {
  /** For a thread that is being ended on purpose. */
  static final Thread.UncaughtExceptionHandler SILENCE = (thread, failure) -> {};

  private static final Map<ClassLoader, Set<Thread>> HOOKS = new ConcurrentHashMap<>();

  private GuestRedirects() {}

  public static void exit(int status, Class<?> stub) {
    endGuest(status, stub);
    System.exit(status);
  }

  public static void exit(Runtime runtime, int status, Class<?> stub) {
    exit(status, stub);
  }

  public static void halt(Runtime runtime, int status, Class<?> stub) {
    endGuest(status, stub);
    runtime.halt(status);
  }

  /** Returns only if the caller is a shared plugin on a thread that is no guest's. */
  private static void endGuest(int status, Class<?> stub) {
    Thread thread = Thread.currentThread();
    AppClassLoader app = ContextViews.appOf(stub.getClassLoader());
    if (!app.isGuest()) {
      app = ContextViews.callingGuest();
    }
    if (app != null) {
      app.attachment(Guest.class).exit(status);
      thread.setUncaughtExceptionHandler(SILENCE);
      throw new Error(app + " has exited with status " + status);
    }
  }

  public static void addShutdownHook(Runtime runtime, Thread hook, Class<?> stub) {
    HOOKS.computeIfAbsent(stub.getClassLoader(), unused -> ConcurrentHashMap.newKeySet()).add(hook);
  }

  public static boolean removeShutdownHook(Runtime runtime, Thread hook, Class<?> stub) {
    return HOOKS.values().stream().anyMatch(hooks -> hooks.remove(hook));
  }

  public static void setURLStreamHandlerFactory(URLStreamHandlerFactory factory, Class<?> stub) {
    SharedUrlHandlers.add(stub.getClassLoader(), factory);
  }

  /** Those that have not been started. */
  static List<Thread> takeHooksOf(ClassLoader loader) {
    Set<Thread> registered = HOOKS.remove(loader);
    List<Thread> hooks = registered == null ? new ArrayList<>() : new ArrayList<>(registered);
    hooks.removeIf(hook -> hook.getState() != Thread.State.NEW);
    return hooks;
  }

  static List<Thread> waitingHooks() {
    List<Thread> hooks = new ArrayList<>();
    HOOKS.values().forEach(hooks::addAll);
    return hooks;
  }

  /** A hook may have added another. */
  static void forget(ClassLoader loader) {
    HOOKS.remove(loader);
    SharedUrlHandlers.remove(loader);
  }
}
