package io.pandora.launcher;

import java.util.Map;
import org.junit.platform.launcher.LauncherDiscoveryListener;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestPlan;

/**
 * Runs tests in the app's loader. Runners hand JUnit the names of test classes, and JUnit loads
 * them through the context loader, so setting that is all it takes. Not API: JUnit finds this class
 * by its service file.
 */
public final class IsolatedSession implements LauncherSessionListener {
  /** One container serves all sessions of a JVM, as it serves a whole run of the app. */
  private static ClassLoader app;

  private static String refusal;

  private ClassLoader outside;

  /** JUnit looks for engines and listeners after this, but before it opens the session. */
  public IsolatedSession() {
    enter();
  }

  @Override
  public void launcherSessionOpened(LauncherSession session) {
    enter();
    if (refusal != null) {
      throw new IllegalStateException("pandora: " + refusal);
    }
    if (outside != null) {
      session.getLauncher().registerLauncherDiscoveryListeners(new Reentry());
      session.getLauncher().registerTestExecutionListeners(new Reentry());
    }
  }

  @Override
  public void launcherSessionClosed(LauncherSession session) {
    if (outside != null) {
      Thread.currentThread().setContextClassLoader(outside);
      outside = null;
    }
  }

  private void enter() {
    // A test that starts a launcher of its own is inside already.
    if (outside == null && !PandoraBootstrap.isInContainer()) {
      ClassLoader before = Thread.currentThread().getContextClassLoader();
      if (start()) {
        outside = before;
      }
      Thread.currentThread().setContextClassLoader(outside != null ? app : before);
    }
  }

  private static synchronized boolean start() {
    if (app == null && refusal == null) {
      try {
        if (LauncherSession.class.getClassLoader() != ClassLoader.getSystemClassLoader()) {
          throw new Refusal(
              "isolated tests need a JVM of their own, with JUnit on its class path.\n"
                  + "In Surefire, leave forkCount above 0 and useSystemClassLoader on.");
        }
        Map<String, Object> reply = PlainLaunch.ofTests().enter();
        System.setProperty(PandoraBootstrap.UNDER_TEST, "true");
        SarLauncher.startPlugins(reply);
        app = (ClassLoader) reply.get("loader");
      } catch (Refusal e) {
        refusal = e.getMessage();
      }
    }
    return app != null;
  }

  /** Gradle puts its own context loader back after it has opened the session. */
  private static final class Reentry implements LauncherDiscoveryListener, TestExecutionListener {
    @Override
    public void launcherDiscoveryStarted(LauncherDiscoveryRequest request) {
      reenter();
    }

    @Override
    public void testPlanExecutionStarted(TestPlan plan) {
      reenter();
    }

    /** A loader that a framework has set for its tests stays. */
    private static void reenter() {
      if (Thread.currentThread().getContextClassLoader() == ClassLoader.getSystemClassLoader()) {
        Thread.currentThread().setContextClassLoader(app);
      }
    }
  }
}
