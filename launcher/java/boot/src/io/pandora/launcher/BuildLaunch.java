package io.pandora.launcher;

import java.io.File;

/**
 * Isolates a JVM that a build tool has started, whatever its main class is: a test runner's, or the
 * app's. The whole class path becomes the app's, so no test framework needs to know of Pandora.
 */
final class BuildLaunch {
  private static final String DEV_TOOLS =
      "org/springframework/boot/devtools/restart/Restarter.class";

  private BuildLaunch() {}

  /** {@link SystemLoader} calls this by name. */
  static void start(SystemLoader system) {
    try {
      File jar = new File(System.getProperty(SystemLoader.BUILD_LAUNCH));
      ContainerCall call = PlainLaunch.ofBuildTool(jar).newCall();
      system.becomeAppLoader(call);
      if (!Boolean.getBoolean(PandoraBootstrap.UNDER_TEST)
          && system.getResource(DEV_TOOLS) != null) {
        // Spring's DevTools restarts only an app whose context loader has this class's name.
        Thread.currentThread().setContextClassLoader(call.appLoader());
      }
      call.startPlugins();
    } catch (Refusal refusal) {
      refusal.showAndExit();
    }
  }
}
