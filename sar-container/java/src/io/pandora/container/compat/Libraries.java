package io.pandora.container.compat;

import io.pandora.container.loader.AppClassLoader;
import io.pandora.container.loader.Callers;
import io.pandora.container.loader.IsolatedLoader;
import io.pandora.container.loader.ModuleClassLoader;
import io.pandora.container.loader.Workarounds;
import io.pandora.container.model.Names;
import io.pandora.container.source.Hits;
import java.io.File;
import java.util.Arrays;
import java.util.List;

/** Answers the loaders' questions about libraries. A workaround's own class loads on first use. */
public final class Libraries implements Workarounds {
  private static final String SLF4J = "org/slf4j/**";

  private static final String DEV_TOOLS = "org/springframework/boot/devtools/restart";

  private static final String SPRING_SCANNER =
      "org.springframework.core.io.support.PathMatchingResourcePatternResolver";

  /** Spring and CGLIB name a generated class after its origin, this mark and a suffix. */
  private static final String GENERATED_MARK = "$$";

  /** A mock of an exported type is defined in the plugin's loader, and links to its maker. */
  private static final List<String> MOCKING =
      Arrays.asList("org/mockito/**", "org/easymock/**", "io/mockk/**");

  private static final List<String> DUBBO_FOLDERS =
      Arrays.asList("META-INF/dubbo", "META-INF/dubbo/internal", "META-INF/dubbo/external");

  private static final List<String> LOGGING_CONFIG =
      Arrays.asList(
          "logback*.*",
          "log4j*.*",
          "simplelogger.properties",
          "commons-logging.properties",
          "tinylog*.properties",
          "META-INF/log4j-provider.properties",
          "META-INF/org/apache/logging/log4j/**");

  public Libraries() {}

  @Override
  public String defaultImport() {
    return SLF4J;
  }

  @Override
  public void beforePluginUses(String className, AppClassLoader app) {
    SharedLog4j.beforePluginUses(className, app);
  }

  @Override
  public String originOfGenerated(String className) {
    int mark = className.indexOf(GENERATED_MARK);
    return mark < 0 ? null : className.substring(0, mark);
  }

  @Override
  public boolean isTestTool(String folder) {
    return Names.matchesPackage(MOCKING, folder);
  }

  @Override
  public boolean holdsProviderLists(String folder) {
    return DUBBO_FOLDERS.contains(folder);
  }

  /** Dubbo writes {@code name=class}. */
  @Override
  public String providerIn(String line) {
    return line.substring(line.indexOf('=') + 1).trim();
  }

  @Override
  public void offerClassList(
      String name, ModuleClassLoader plugin, IsolatedLoader receiver, Hits hits) {
    SpringLists.offer(name, plugin, receiver, hits);
  }

  @Override
  public String readerOfClassList(String name) {
    return SpringLists.isList(name) ? SpringLists.SPRING_CLASS : null;
  }

  @Override
  public boolean isLoggingConfig(String name) {
    return Names.matchesResource(LOGGING_CONFIG, name);
  }

  /** JUnit's functions for Kotlin lie in classes named after their file, such as AssertionsKt. */
  @Override
  public boolean linksToAppsRuntime(String className) {
    return className.startsWith("org.junit.")
        && (className.endsWith("Kt") || className.contains("Kt$"));
  }

  @Override
  public void showHome(AppClassLoader app, File jar) {
    if (app.classPath.packages().contains(BootHome.PACKAGE) && jar.isFile()) {
      BootHome.show(app, jar);
    }
  }

  /** DevTools takes a loader whose class is named AppClassLoader for a developer's. */
  @Override
  public String objectionToJvmLoader(AppClassLoader app) {
    boolean seesDevTools =
        app.classPath.packages().contains(DEV_TOOLS) || app.exports.packages().contains(DEV_TOOLS);
    return seesDevTools ? "Spring Boot's DevTools would switch itself on" : null;
  }

  @Override
  public boolean isScanningRoots() {
    Class<?> caller = Callers.nearestOutsideLoaders();
    return caller != null && caller.getName().equals(SPRING_SCANNER);
  }
}
