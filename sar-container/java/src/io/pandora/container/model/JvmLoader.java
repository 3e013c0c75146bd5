package io.pandora.container.model;

import java.net.URL;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.jar.Manifest;

/** The JVM's own loader, as a training's start jar offers it. docs/formats.md has the steps. */
public final class JvmLoader {
  public final ClassLoader loader;

  private final BiFunction<String, Object[], Object> steps;

  public JvmLoader(BiFunction<String, Object[], Object> steps) {
    this.steps = steps;
    this.loader = (ClassLoader) take("loader");
  }

  private Object take(String step, Object... with) {
    return steps.apply(step, with);
  }

  /** What the container answered when the training was planned. */
  public String plan() {
    return (String) take("plan");
  }

  /** The jar on the JVM's class path that stands for the plan's source at this place. */
  public URL jarOf(int place) {
    return (URL) take("url", place);
  }

  /** The domain of that jar's archived classes, which from now on shows this code source. */
  public ProtectionDomain domainOf(URL jar, CodeSource shown) {
    return (ProtectionDomain) take("domain", jar, shown);
  }

  /**
   * Has the loader ask these for whatever it has not loaded.
   *
   * @param classes gives a class or a {@code ClassNotFoundException}
   * @param resources takes a name, and whether the first is enough
   * @param sources gives the app's own jar or folder that has a class file, or null
   */
  public void connect(
      Function<String, Object> classes,
      BiFunction<String, Boolean, List<URL>> resources,
      Supplier<URL[]> urls,
      Function<String, URL> sources) {
    take("connect", classes, resources, urls, sources);
  }

  public Object lockOf(String className) {
    return take("lock", className);
  }

  /** Also gives a class that the JVM has archived. Null if there is none. */
  public Class<?> loaded(String className) {
    return (Class<?>) take("loaded", className);
  }

  /** Defines the package, or checks its seal. The manifest may be null. */
  public void definePackage(String name, Manifest manifest, URL source) {
    take("package", name, manifest, source);
  }

  /** Has the loader show another loader's package, unless it has one of that name. */
  public void borrow(Package foreign) {
    take("borrow", foreign);
  }

  public Class<?> define(String name, byte[] bytes, ProtectionDomain domain) {
    return (Class<?>) take("define", name, bytes, domain);
  }

  /** The JVM archives the class for this jar of its class path or, with null, not at all. */
  public Class<?> defineFrom(String name, byte[] bytes, ProtectionDomain domain, URL jar) {
    return (Class<?>) take("define-from", name, bytes, domain, jar == null ? null : jar.toString());
  }
}
