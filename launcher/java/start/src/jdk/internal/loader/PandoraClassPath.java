package jdk.internal.loader;

import java.lang.reflect.AccessibleObject;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Takes the place of the JVM's class path. It holds the launcher and the agents, as the class path
 * of an untrained start does. Once it is connected, the container answers for resources.
 *
 * <p>It is defined into {@code java.base}, and so can also open that module's members.
 */
public final class PandoraClassPath extends URLClassPath implements Consumer<AccessibleObject> {
  private final boolean takesCheck;

  /** Set while a thread asks for the jars of this list, and not for the app's resources. */
  private final ThreadLocal<Boolean> asksForOwn;

  /** From a name and whether the first is enough, to the app's resources. Null until connected. */
  private volatile BiFunction<String, Boolean, List<URL>> resources;

  private volatile Supplier<URL[]> urls;

  /** From a class file's name to the app's jar or folder that has it, or null. */
  private volatile Function<String, URL> sources;

  private final Map<String, URLClassPath> bySource = new ConcurrentHashMap<>();

  /** {@code takesCheck} says which signature this JDK's methods have. */
  public PandoraClassPath(List<URL> jars, ThreadLocal<Boolean> asksForOwn, boolean takesCheck) {
    super((String) null, /* skipCanonicalization= */ true);
    this.asksForOwn = asksForOwn;
    this.takesCheck = takesCheck;
    for (URL url : jars) {
      addURL(url);
    }
  }

  /** Hands the lookups to the container. */
  public void connect(
      BiFunction<String, Boolean, List<URL>> resources,
      Supplier<URL[]> urls,
      Function<String, URL> sources) {
    this.sources = sources;
    this.urls = urls;
    this.resources = resources;
  }

  @Override
  public void accept(AccessibleObject member) {
    member.setAccessible(true);
  }

  private boolean answersForApp() {
    return resources != null && asksForOwn.get() == null;
  }

  /** Scanners read this by reflection. */
  @Override
  public URL[] getURLs() {
    return answersForApp() ? urls.get() : super.getURLs();
  }

  @Override
  public Resource getResource(String classFile) {
    return getResource(classFile, /* check= */ false);
  }

  /**
   * The loader comes here without asking its parent for a package-info, and for a module's class.
   */
  @Override
  public Resource getResource(String classFile, boolean check) {
    URL source = answersForApp() ? sources.apply(classFile) : null;
    if (source == null) {
      return takesCheck ? super.getResource(classFile, check) : super.getResource(classFile);
    }
    URLClassPath alone = bySource.get(source.toString());
    if (alone == null) {
      alone = new URLClassPath((String) null, /* skipCanonicalization= */ true);
      alone.addURL(source);
      bySource.put(source.toString(), alone);
    }
    return alone.getResource(classFile);
  }

  @Override
  public URL findResource(String name) {
    return findResource(name, /* check= */ false);
  }

  @Override
  public URL findResource(String name, boolean check) {
    if (!answersForApp()) {
      return takesCheck ? super.findResource(name, check) : super.findResource(name);
    }
    List<URL> found = resources.apply(name, true);
    return found.isEmpty() ? null : found.get(0);
  }

  @Override
  public Enumeration<URL> findResources(String name) {
    return findResources(name, /* check= */ false);
  }

  @Override
  public Enumeration<URL> findResources(String name, boolean check) {
    if (!answersForApp()) {
      return takesCheck ? super.findResources(name, check) : super.findResources(name);
    }
    return Collections.enumeration(resources.apply(name, false));
  }
}
