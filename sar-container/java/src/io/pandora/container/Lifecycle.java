package io.pandora.container;

import io.pandora.api.PluginActivator;
import io.pandora.api.PluginContext;
import io.pandora.api.PluginInfo;
import io.pandora.internal.Registry;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Starts activators in order, and stops them in reverse at exit or when one fails. */
final class Lifecycle implements Runnable {
  private final AppClassLoader app;
  private final Collection<ModuleClassLoader> plugins;

  /** Never locked around an activator, whose System.exit would then block the shutdown hook. */
  private final List<Activation> started = new ArrayList<>();

  Lifecycle(AppClassLoader app, Collection<ModuleClassLoader> plugins) {
    this.app = app;
    this.plugins = plugins;
  }

  @Override
  public void run() {
    boolean isVerbose = app.host.isVerbose;
    if (isVerbose) {
      Verbose.phase("container, loaders and the main class", System.nanoTime());
    }
    for (ModuleClassLoader loader : plugins) {
      String className = loader.plugin.descriptor.text("activator", null);
      if (className != null) {
        start(new Activation(loader, className));
        if (isVerbose) {
          Verbose.phase("starting " + loader, System.nanoTime());
        }
      }
    }
    if (isVerbose) {
      Verbose.beforeMain(app);
    }
  }

  private void start(Activation activation) {
    try {
      activation.start();
    } catch (Throwable failure) {
      Registry.withdrawAll(activation.plugin());
      stopAll();
      throw new Refusal(
          activation.describe("start", failure)
              + "\nFix the plugin or its settings, or use a sar with another version of it.");
    }
    if (push(activation) == 1) {
      Runtime.getRuntime()
          .addShutdownHook(
              new Thread("pandora-shutdown") {
                @Override
                public void run() {
                  stopAll();
                }
              });
    }
  }

  private synchronized int push(Activation activation) {
    started.add(activation);
    return started.size();
  }

  private synchronized Activation pop() {
    return started.isEmpty() ? null : started.remove(started.size() - 1);
  }

  private void stopAll() {
    for (Activation activation; (activation = pop()) != null; ) {
      try {
        activation.stop();
      } catch (Throwable failure) {
        System.err.println("pandora: warning: " + activation.describe("stop", failure));
      }
      Registry.withdrawAll(activation.plugin());
    }
  }

  private static final class Activation implements PluginContext {
    private static final int MAX_CAUSES = 4;

    private final ModuleClassLoader loader;
    private final String className;
    private PluginActivator activator;

    Activation(ModuleClassLoader loader, String className) {
      this.loader = loader;
      this.className = className;
    }

    void start() throws Exception {
      ClassLoader saved = Redirects.putOnThread(loader.contextLoader());
      try {
        Class<?> type = Class.forName(className, true, loader);
        if (!PluginActivator.class.isAssignableFrom(type)) {
          throw new InstantiationException("it must implement io.pandora.api.PluginActivator");
        }
        activator = type.asSubclass(PluginActivator.class).getConstructor().newInstance();
        activator.start(this);
      } finally {
        Redirects.leave(saved);
      }
    }

    void stop() throws Exception {
      ClassLoader saved = Redirects.putOnThread(loader.contextLoader());
      try {
        activator.stop(this);
      } finally {
        Redirects.leave(saved);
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
