package io.pandora.container.context;

import io.pandora.api.PluginActivator;
import io.pandora.api.PluginContext;
import io.pandora.api.PluginInfo;
import io.pandora.container.loader.AppClassLoader;
import io.pandora.container.loader.ModuleClassLoader;
import io.pandora.container.loader.StartListener;
import io.pandora.container.model.Names;
import io.pandora.container.model.Refusal;
import io.pandora.internal.Registry;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;

/**
 * Starts the activators of an app's own plugins in order, each with its plugin's view on the
 * thread, and stops them in reverse when one fails, or at exit after the app's shutdown hooks. A
 * stop does not wait for a start: an activator that it overtakes is stopped as soon as it returns.
 */
public final class Lifecycle implements Runnable {
  private final AppClassLoader app;

  /** Null if nobody listens. */
  private final StartListener listener;

  /** Never locked around an activator, whose System.exit would then block the shutdown hook. */
  private final List<Activation> started = new ArrayList<>();

  private final List<Activation> starting = new ArrayList<>();
  private boolean hasStoppedAll;

  /** Null in a host, and until a plugin has an activator. */
  private ExitOrder exitOrder;

  public Lifecycle(AppClassLoader app, StartListener listener) {
    this.app = app;
    this.listener = listener;
  }

  /** The launcher calls this, as the reply's {@code start}. */
  @Override
  public void run() {
    try {
      startAll();
    } catch (IllegalArgumentException e) {
      throw Refusal.orBug(e);
    }
  }

  private void startAll() {
    if (listener != null) {
      listener.beforePlugins();
    }
    for (ModuleClassLoader loader : app.ownPlugins()) {
      try {
        if (start(loader) && listener != null) {
          listener.pluginStarted(loader);
        }
      } catch (Refusal refusal) {
        stopAll();
        throw refusal;
      }
    }
    if (listener != null) {
      listener.beforeMain(app);
    }
  }

  /** Returns whether the plugin has an activator. */
  public boolean start(ModuleClassLoader loader) {
    String className = loader.plugin.descriptor.text("activator", null);
    if (className == null) {
      return false;
    }
    if (!app.options.isHost && exitOrder == null) {
      stopAtExit();
    }
    Activation activation = new Activation(loader, className);
    begin(activation);
    try {
      activate(activation);
    } finally {
      Runnable deferred = end(activation);
      if (deferred != null) {
        deferred.run();
      }
    }
    return true;
  }

  private void activate(Activation activation) {
    ModuleClassLoader loader = activation.loader;
    loader.state = "starting";
    try {
      activation.start();
    } catch (Throwable failure) {
      loader.state = "failed";
      if (app.options.isVerbose()) {
        failure.printStackTrace(System.err);
      }
      Registry.withdrawAll(activation.plugin());
      throw new Refusal(
          activation.describe("start", failure)
              + "\nFix the plugin or its settings, or use a sar with another version of it.");
    }
    if (!push(activation)) {
      // The interrupt was meant for the start.
      Thread.interrupted();
      deactivate(activation);
      throw overtaken(loader);
    }
  }

  private static Refusal overtaken(ModuleClassLoader loader) {
    return new Refusal("the plugin " + loader.plugin + " was stopped before it had started.");
  }

  private void stopAtExit() {
    Runnable stop =
        new Runnable() {
          @Override
          public void run() {
            stopAll();
          }
        };
    exitOrder = new ExitOrder(stop);
  }

  private synchronized void begin(Activation activation) {
    if (hasStoppedAll) {
      throw overtaken(activation.loader);
    }
    starting.add(activation);
  }

  /** Returns what has waited for this, or null. */
  private synchronized Runnable end(Activation activation) {
    starting.remove(activation);
    return activation.deferred;
  }

  /** Returns false if a stop has overtaken this one. */
  private synchronized boolean push(Activation activation) {
    if (activation.isOvertaken) {
      return false;
    }
    activation.loader.state = "started";
    started.add(activation);
    return true;
  }

  /** Takes out this plugin's, or with null, the latest of any. */
  private synchronized Activation take(ModuleClassLoader loader) {
    hasStoppedAll |= loader == null;
    for (Activation activation : starting) {
      activation.isOvertaken |= loader == null || activation.loader == loader;
    }
    for (int i = started.size() - 1; i >= 0; i--) {
      if (loader == null || started.get(i).loader == loader) {
        return started.remove(i);
      }
    }
    return null;
  }

  public void stopAll() {
    stop(null);
  }

  public void stop(ModuleClassLoader loader) {
    for (Activation activation; (activation = take(loader)) != null; ) {
      deactivate(activation);
    }
  }

  private static void deactivate(Activation activation) {
    try {
      activation.stop();
    } catch (Throwable failure) {
      System.err.println("pandora: warning: " + activation.describe("stop", failure));
    }
    activation.loader.state = "stopped";
    Registry.withdrawAll(activation.plugin());
  }

  /** Runs the action now, or once the start of this plugin, or with null of any, is over. */
  public void afterStartOf(ModuleClassLoader loader, Runnable action) {
    synchronized (this) {
      for (Activation activation : starting) {
        if (loader == null || activation.loader == loader) {
          activation.deferred = action;
          return;
        }
      }
    }
    action.run();
  }

  /** Whether the thread has this view for its own, from an activator that runs on it or made it. */
  static boolean hasPutOn(Thread thread, ClassLoader view) {
    Reference<ClassLoader> own = Activation.OWN_VIEW.get();
    return thread == Thread.currentThread() && own != null && own.get() == view;
  }

  private static final class Activation implements PluginContext {
    private static final int MAX_CAUSES = 4;

    /** Weak, since a thread that inherits it may outlive the plugin. */
    static final ThreadLocal<Reference<ClassLoader>> OWN_VIEW = new InheritableThreadLocal<>();

    private final ModuleClassLoader loader;
    private final String className;
    private PluginActivator activator;

    /** Both are under the lifecycle's lock. */
    boolean isOvertaken;

    Runnable deferred;

    Activation(ModuleClassLoader loader, String className) {
      this.loader = loader;
      this.className = className;
    }

    /** Returns what to give {@link #leave}. */
    private ClassLoader enter() {
      ClassLoader context = loader.redirects ? ContextViews.of(loader).overApp : loader;
      OWN_VIEW.set(new WeakReference<>(context));
      return Redirects.putOnThread(context);
    }

    private static void leave(ClassLoader saved) {
      OWN_VIEW.remove();
      Redirects.leave(saved);
    }

    void start() throws Exception {
      ClassLoader saved = enter();
      try {
        Class<?> type = Class.forName(className, true, loader);
        if (!PluginActivator.class.isAssignableFrom(type)) {
          throw new InstantiationException("it must implement io.pandora.api.PluginActivator");
        }
        activator = type.asSubclass(PluginActivator.class).getConstructor().newInstance();
        activator.start(this);
      } finally {
        leave(saved);
      }
    }

    void stop() throws Exception {
      ClassLoader saved = enter();
      try {
        activator.stop(this);
      } finally {
        leave(saved);
      }
    }

    /** The chain of causes, with the place of the last, stands in for a stack trace. */
    String describe(String verb, Throwable failure) {
      StringBuilder text = new StringBuilder();
      text.append("the plugin ").append(loader.plugin).append(" in ");
      text.append(loader.plugin.tree.origin).append(" failed to ").append(verb);
      text.append(", in its activator ").append(className).append(':');
      Throwable cause = failure instanceof InvocationTargetException ? failure.getCause() : failure;
      StackTraceElement[] frames = {};
      for (int i = 0; cause != null && i < MAX_CAUSES; i++, cause = cause.getCause()) {
        text.append("\n  ").append(cause);
        frames = cause.getStackTrace();
      }
      for (StackTraceElement frame : frames) {
        if (loader.classPath.first(Names.classFile(frame.getClassName())) != null) {
          return text + " (" + frame.getFileName() + ", line " + frame.getLineNumber() + ")";
        }
      }
      return text.toString();
    }

    @Override
    public PluginInfo plugin() {
      return loader.plugin;
    }

    @Override
    public <T> void publish(Class<T> type, T service) {
      Registry.publish(loader.plugin, type, service);
    }
  }
}
