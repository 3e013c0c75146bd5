package io.pandora.container.hosting;

import io.pandora.container.context.ContextViews;
import io.pandora.container.context.DriverRedirects;
import io.pandora.container.context.Lifecycle;
import io.pandora.container.loader.AppClassLoader;
import io.pandora.container.loader.IsolatedLoader;
import io.pandora.container.loader.ModuleClassLoader;
import io.pandora.container.loader.StartListener;
import io.pandora.container.model.Names;
import io.pandora.container.source.Hit;
import io.pandora.container.source.Hits;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * One app of a {@link Server}, with the plugins that are its own. It stays attached to the app's
 * loader after it has stopped, so that a late {@code System.exit} there still spares the JVM.
 */
public final class Guest {
  private static final long THREAD_GRACE_NANOS = TimeUnit.SECONDS.toNanos(1);

  public final AppClassLoader app;
  public final List<ModuleClassLoader> own;

  /** Null unless it has called {@code System.exit}, or has ended by an exception. */
  public volatile Integer exitStatus;

  private final Lifecycle lifecycle;
  private final AtomicBoolean isExiting = new AtomicBoolean();
  private boolean isStopped;

  Guest(AppClassLoader app, StartListener listener) {
    this.app = app;
    this.own = app.ownPlugins();
    this.lifecycle = new Lifecycle(app, listener);
  }

  List<IsolatedLoader> loaders() {
    List<IsolatedLoader> loaders = new ArrayList<>(own);
    loaders.add(0, app);
    return loaders;
  }

  void start() {
    if (!app.resources("META-INF/services/java.sql.Driver", Hits.first()).list.isEmpty()) {
      DriverRedirects.loadFor(app);
    }
    lifecycle.run();
  }

  /** Ends the guest on another thread, since the caller may hold what a shutdown hook waits for. */
  void exit(int status) {
    if (isExiting.compareAndSet(false, true)) {
      exitStatus = status;
      System.err.println("pandora: " + app + " has exited with status " + status);
      Thread stopper = new Thread(this::stop, "pandora-exit");
      stopper.setContextClassLoader(null);
      stopper.start();
    }
  }

  /**
   * Does what the end of a JVM would, as far as one thread can be asked to do it to another.
   *
   * @return a line for each shutdown hook that was cut off
   */
  synchronized List<String> stop() {
    Drain drain = new Drain(app.options.stopSeconds);
    if (isStopped) {
      return drain.cutOff;
    }
    isStopped = true;
    isExiting.set(true);
    loaders().forEach(drain::runHooksOf);
    lifecycle.stopAll();
    if (app.visibleLoader == app) {
      interruptOwnThreads();
    }
    return drain.cutOff;
  }

  /** Runs this now, or when an activator that has outlasted the stop is done. */
  void afterActivators(Runnable action) {
    lifecycle.afterStartOf(null, action);
  }

  /**
   * A thread with none of the guest's code on its stack may be a shared plugin's, and is spared.
   */
  private void interruptOwnThreads() {
    List<Thread> interrupted = new ArrayList<>();
    Thread.getAllStackTraces()
        .forEach(
            (thread, frames) -> {
              if (ContextViews.appOf(thread.getContextClassLoader()) == app && isRunBy(frames)) {
                thread.setUncaughtExceptionHandler(GuestRedirects.SILENCE);
                thread.interrupt();
                interrupted.add(thread);
              }
            });
    Drain.join(interrupted, THREAD_GRACE_NANOS);
  }

  /** Whether the outermost frame of any plugin or app is this guest's. */
  private boolean isRunBy(StackTraceElement[] frames) {
    for (int i = frames.length - 1; i >= 0; i--) {
      String classFile = Names.classFile(frames[i].getClassName());
      Hit hit = app.locate(classFile);
      if (hit != null) {
        return loaders().contains(hit.source.owner());
      }
      for (ModuleClassLoader plugin : app.exports.plugins) {
        if (plugin.classPath.first(classFile) != null) {
          return own.contains(plugin);
        }
      }
    }
    return false;
  }
}
