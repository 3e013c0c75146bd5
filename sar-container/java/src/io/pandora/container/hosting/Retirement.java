package io.pandora.container.hosting;

import io.pandora.container.context.ContextView;
import io.pandora.container.context.ContextViews;
import io.pandora.container.context.DriverRedirects;
import io.pandora.container.context.HostContext;
import io.pandora.container.loader.AppClassLoader;
import io.pandora.container.loader.IsolatedLoader;
import io.pandora.container.loader.ModuleClassLoader;
import io.pandora.container.model.Platform;
import io.pandora.container.source.JarSource;
import io.pandora.container.source.Source;
import java.beans.Introspector;
import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.net.JarURLConnection;
import java.security.Provider;
import java.security.Security;
import java.util.ArrayList;
import java.util.List;
import java.util.ResourceBundle;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Lets go of stopped loaders, and tells which of them something still holds. */
final class Retirement {
  private static final int COLLECTIONS = 4;
  private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private final List<Retired> retired = new CopyOnWriteArrayList<>();

  void retire(String id, List<? extends IsolatedLoader> loaders, AppClassLoader hostsLoader) {
    retired.removeIf(each -> each.get() == null);
    for (IsolatedLoader loader : loaders) {
      ClassLoader visibleLoader =
          loader instanceof AppClassLoader ? ((AppClassLoader) loader).visibleLoader : loader;
      if (loader instanceof ModuleClassLoader) {
        ContextViews.release((ModuleClassLoader) loader);
      }
      releaseThreads(loader, hostsLoader);
      // Tomcat cleans up after its own loaders.
      if (visibleLoader == loader) {
        clearJdkRegistries(loader);
      }
      for (JarSource jar : loader.classPath.jars) {
        close(jar, visibleLoader == loader);
      }
      retired.add(new Retired(visibleLoader, id));
    }
  }

  /** A shared pool's thread or shutdown hook keeps the context loader of whoever made it. */
  private static void releaseThreads(IsolatedLoader loader, AppClassLoader hostsLoader) {
    List<Thread> threads = GuestRedirects.waitingHooks();
    threads.addAll(Thread.getAllStackTraces().keySet());
    threads.remove(Thread.currentThread());
    for (Thread thread : threads) {
      ClassLoader context = thread.getContextClassLoader();
      ModuleClassLoader viewer =
          context instanceof ContextView ? ((ContextView) context).plugin : null;
      boolean holds =
          context == loader
              || ContextViews.appOf(context) == loader
              || ContextViews.remembers(context, loader);
      if (holds) {
        boolean keepsView = viewer != null && viewer != loader && viewer.app == hostsLoader;
        thread.setContextClassLoader(
            keepsView ? ContextViews.of(viewer).overApp : HostContext.forThreads(hostsLoader));
      }
    }
  }

  private static void clearJdkRegistries(IsolatedLoader loader) {
    GuestRedirects.forget(loader);
    if (loader.hasResolved("java.sql.Driver")) {
      DriverRedirects.deregisterAllOf(loader);
    }
    if (loader.hasResolved("java.security.Provider")) {
      for (Provider provider : Security.getProviders()) {
        if (provider.getClass().getClassLoader() == loader) {
          Security.removeProvider(provider.getName());
        }
      }
    }
    if (loader.hasResolved("java.beans.Introspector")) {
      Introspector.flushCaches();
    }
    ResourceBundle.clearCache(loader);
    if (Platform.JAVA <= 17 && loader.hasResolved("java.lang.runtime.ObjectMethods")) {
      forgetLastRecord();
    }
  }

  /** Java 17's method handles for records keep the last type that they served, so give them one. */
  private static void forgetLastRecord() {
    try {
      Class<?> methods = Class.forName("java.lang.runtime.ObjectMethods");
      Method bootstrap =
          methods.getMethod(
              "bootstrap",
              MethodHandles.Lookup.class,
              String.class,
              Class.forName("java.lang.invoke.TypeDescriptor"),
              Class.class,
              String.class,
              MethodHandle[].class);
      MethodHandle[] getters = {MethodHandles.identity(String.class)};
      for (String name : new String[] {"equals", "hashCode", "toString"}) {
        bootstrap.invoke(
            null, MethodHandles.lookup(), name, MethodHandle.class, String.class, "a", getters);
      }
    } catch (ReflectiveOperationException e) {
      // The command then names that handle as the holder.
    }
  }

  /** The JDK opens a jar a second time for its {@code jar:} URLs, and never closes that. */
  private static void close(JarSource jar, boolean urlsToo) {
    try {
      if (jar.close() && urlsToo) {
        for (String suffix : new String[] {"!/", "!/#runtime"}) {
          Object connection = Source.toUrl("jar", jar.url() + suffix).openConnection();
          ((JarURLConnection) connection).getJarFile().close();
        }
      }
    } catch (IOException e) {
      System.err.println("pandora: warning: cannot close " + jar.file + ": " + e.getMessage());
    }
  }

  /** The ids of the retired loaders that outlive a few full collections. */
  List<String> collect() {
    for (int i = 0; i < COLLECTIONS && !retired.isEmpty(); i++) {
      LockSupport.parkNanos(i * PAUSE_NANOS);
      System.gc();
      retired.removeIf(each -> each.get() == null);
    }
    List<String> ids = new ArrayList<>();
    retired.forEach(each -> ids.add(each.id));
    return ids;
  }

  /** The command finds these by name in a heap dump, to say what holds their loaders. */
  private static final class Retired extends WeakReference<ClassLoader> {
    final String id;

    Retired(ClassLoader loader, String id) {
      super(loader);
      this.id = id;
    }
  }
}
