package io.pandora.container.startup;

import io.pandora.container.loader.AppClassLoader;
import io.pandora.container.loader.ModuleClassLoader;
import io.pandora.container.model.Platform;
import io.pandora.container.source.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/**
 * The app's sources that the JVM may archive classes of, and their plan: the text by which a later
 * start knows them again. docs/formats.md has its layout.
 *
 * <p>The JVM takes an archived class without asking the container, so the container's answer for it
 * must be the same. It is while the shared sources keep their content and their order, and have no
 * package in common with an export, the API or a source that is not shared.
 */
public final class SharedSources {
  private static final int FIRST_JAVA_TO_LOAD_AHEAD = 25;

  /** In class path order. */
  public final List<Source> sources = new ArrayList<>();

  /** Null unless the plan does not hold. */
  public String objection;

  private SharedSources() {}

  /** Shares as much as may be. It checks those sources, since the JVM reads them unchecked. */
  public static SharedSources choose(AppClassLoader app) throws IOException {
    SharedSources shared = new SharedSources();
    for (Source source : app.classPath.sources) {
      if (source.fitsJvmClassPath()) {
        shared.sources.add(source);
      }
    }
    for (Source contested; (contested = shared.firstContested(app)) != null; ) {
      shared.sources.remove(contested);
    }
    return shared;
  }

  /** The sources that a plan names, or an objection if its archive could give a wrong class. */
  public static SharedSources of(String plan, AppClassLoader app) throws IOException {
    SharedSources shared = new SharedSources();
    if (!plan.startsWith(header())) {
      shared.objection = "the training is of another JDK";
      return shared;
    }
    if (!plan.startsWith(firstLine(app))) {
      shared.objection = "the plugins have changed since the training";
      return shared;
    }
    Iterator<Source> present = app.classPath.sources.iterator();
    for (int start = plan.indexOf('\n') + 1, end;
        (end = plan.indexOf('\n', start)) >= 0;
        start = end + 1) {
      String[] fields = plan.substring(start, end).split("\t", -1);
      Source source = next(present, fields[1]);
      if (source == null || !Long.toHexString(source.contentStamp()).equals(fields[0])) {
        shared.objection = fields[1] + " has changed since the training";
        return shared;
      }
      shared.sources.add(source);
    }
    Source contested = shared.firstContested(app);
    if (contested != null) {
      shared.objection = "since the training, a package of " + contested.name + " is elsewhere too";
    }
    return shared;
  }

  private static Source next(Iterator<Source> sources, String name) {
    while (sources.hasNext()) {
      Source source = sources.next();
      if (source.name.equals(name)) {
        return source;
      }
    }
    return null;
  }

  private static String header() {
    String jdk = System.getProperty("java.vm.vendor") + " " + System.getProperty("java.vm.version");
    return "pandora-plan 2\t" + Platform.JAVA + "\t" + jdk + "\t";
  }

  /**
   * From Java 25 the JVM loads the archived classes before {@code main}, where an agent misses
   * them. The training has seen that no plugin attaches one, which says nothing of other plugins.
   */
  private static String firstLine(AppClassLoader app) {
    long plugins = 0;
    for (ModuleClassLoader plugin : app.exports.plugins) {
      for (Source jar : plugin.classPath.sources) {
        plugins +=
            Platform.JAVA < FIRST_JAVA_TO_LOAD_AHEAD ? 0 : jar.name.hashCode() * jar.file.length();
      }
    }
    return header() + Long.toHexString(plugins) + "\n";
  }

  private Source firstContested(AppClassLoader app) throws IOException {
    Set<String> elsewhere = new HashSet<>(app.exports.packages());
    elsewhere.add(Platform.apiPackage());
    Set<Source> shared = new HashSet<>(sources);
    for (Source source : app.classPath.sources) {
      if (!shared.contains(source)) {
        elsewhere.addAll(source.packages());
      }
    }
    for (Source source : sources) {
      if (!Collections.disjoint(elsewhere, source.packages())) {
        return source;
      }
    }
    return null;
  }

  public String plan(AppClassLoader app) throws IOException {
    StringBuilder plan = new StringBuilder(firstLine(app));
    for (Source source : sources) {
      plan.append(Long.toHexString(source.contentStamp())).append('\t').append(source.name);
      plan.append('\t').append(source.file.getAbsolutePath()).append('\n');
    }
    return plan.toString();
  }
}
