package io.pandora.container;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** One app of a {@link Server}, with the plugins that are its own. */
final class Guest {
  private static final long THREAD_GRACE_MILLIS = 1000;

  final AppClassLoader app;
  final List<ModuleClassLoader> own;

  /** Null unless it has called {@code System.exit}, or has ended by an exception. */
  volatile Integer exitStatus;

  private final Lifecycle lifecycle;
  private final AtomicBoolean isExiting = new AtomicBoolean();
  private boolean isStopped;

  Guest(AppClassLoader app, List<ModuleClassLoader> own) {
    this.app = app;
    this.own = own;
    this.lifecycle = new Lifecycle(app, own);
    app.guest = this;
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

  /** Does what the end of a JVM would, as far as one thread can be asked to do it to another. */
  synchronized void stop() {
    if (isStopped) {
      return;
    }
    isStopped = true;
    isExiting.set(true);
    loaders().forEach(GuestRedirects::runHooksOf);
    lifecycle.stopAll();
    if (app.face == app) {
      interruptOwnThreads();
    }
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
    GuestRedirects.join(interrupted, THREAD_GRACE_MILLIS);
  }

  /** Whether the outermost frame of any plugin or app is this guest's. */
  private boolean isRunBy(StackTraceElement[] frames) {
    for (int i = frames.length - 1; i >= 0; i--) {
      String classFile = Names.classFile(frames[i].getClassName());
      Hit hit = app.locate(classFile);
      if (hit != null) {
        return loaders().contains(hit.source.loader);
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
