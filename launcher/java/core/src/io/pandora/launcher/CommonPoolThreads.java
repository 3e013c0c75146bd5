package io.pandora.launcher;

import java.util.Objects;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.function.Supplier;

/**
 * Gives the common pool's workers the app's loader as their context loader. It is in the launcher
 * because the pool loads its factory through the system loader.
 */
public final class CommonPoolThreads
    implements ForkJoinPool.ForkJoinWorkerThreadFactory, Supplier<ClassLoader> {
  private static final String PROPERTY = "java.util.concurrent.ForkJoinPool.common.threadFactory";

  /** A build tool may have the pool make this factory before there is an app. */
  private static volatile ClassLoader appLoader = ClassLoader.getSystemClassLoader();

  private static boolean isInstalled;
  private static volatile String usersFactoryName;

  private final ForkJoinPool.ForkJoinWorkerThreadFactory usersFactory;

  /** Called by the pool. If this throws, the pool uses its default, as it would for the user's. */
  public CommonPoolThreads() throws ReflectiveOperationException {
    if (usersFactoryName == null) {
      System.clearProperty(PROPERTY);
      usersFactory = null;
    } else {
      System.setProperty(PROPERTY, usersFactoryName);
      usersFactory =
          appLoader
              .loadClass(usersFactoryName)
              .asSubclass(ForkJoinPool.ForkJoinWorkerThreadFactory.class)
              .getConstructor()
              .newInstance();
    }
  }

  /** A second call only changes the loader. */
  static synchronized void install(ClassLoader loader) {
    appLoader = loader;
    if (isInstalled) {
      return;
    }
    isInstalled = true;
    String named = System.setProperty(PROPERTY, CommonPoolThreads.class.getName());
    usersFactoryName = CommonPoolThreads.class.getName().equals(named) ? null : named;
    if (jdkWorkersReset()) {
      // Loaded now, because the app's jar may be overwritten before the pool is first used.
      Objects.requireNonNull(ResettingWorker.class);
    }
  }

  /** For a host, whose context loader changes. The container gives it to the present workers. */
  static void renew(ClassLoader loader) {
    appLoader = loader;
  }

  /**
   * Whether the JDK's own workers forget thread state on idling, and insist on the system loader.
   */
  private static boolean jdkWorkersReset() {
    int java = MainMethod.javaVersion();
    String securityManager = System.getProperty("java.security.manager", "disallow");
    return java >= 24 || (java >= 19 && !securityManager.equals("disallow"));
  }

  /** The loader that an idle worker goes back to. */
  @Override
  public ClassLoader get() {
    return appLoader;
  }

  @Override
  public ForkJoinWorkerThread newThread(ForkJoinPool pool) {
    if (usersFactory != null) {
      ForkJoinWorkerThread thread = usersFactory.newThread(pool);
      if (thread != null && thread.getContextClassLoader() == ClassLoader.getSystemClassLoader()) {
        thread.setContextClassLoader(appLoader);
      }
      return thread;
    }
    ForkJoinWorkerThread thread =
        jdkWorkersReset()
            ? new ResettingWorker(pool, this)
            : ForkJoinPool.defaultForkJoinWorkerThreadFactory.newThread(pool);
    thread.setContextClassLoader(appLoader);
    return thread;
  }
}
