package io.pandora.container.loader;

import io.pandora.container.model.AppRequest;
import io.pandora.container.model.JvmLoader;
import io.pandora.container.model.Names;
import io.pandora.container.model.Platform;
import io.pandora.container.source.ClassPath;
import io.pandora.container.source.Hit;
import io.pandora.container.source.Pinning;
import io.pandora.container.source.Source;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * The rules of an app whose classes the JVM's own loader defines, in a trained start. That loader
 * takes a class from the JVM's archive if it is there, and asks this one for all else.
 *
 * <p>It has no effect until {@link #takeOver}, which runs before any code of the app. The JVM's
 * loader holds the lock of a class's name while it asks.
 */
public final class JvmBackedLoader extends AppClassLoader implements Function<String, Object> {
  static {
    registerAsParallelCapable();
  }

  private final JvmLoader jvm;

  /** For each shared source, the jar that stands for it on the JVM's class path. */
  private final Map<Source, URL> jars = new HashMap<>();

  private final Map<Source, ProtectionDomain> domains = new HashMap<>();

  private final ConcurrentMap<String, Boolean> exportsAsked = new ConcurrentHashMap<>();

  /** Which classes of the shared sources the JVM may archive. Null unless this is a training. */
  private Predicate<byte[]> archivable;

  private JvmBackedLoader(
      Assembly assembly, ClassPath classPath, AppRequest request, JvmLoader jvm) {
    super(assembly, classPath, request, jvm.loader);
    this.jvm = jvm;
  }

  /** Its type spares every other start the loading of this class, which a verifier would do. */
  static AppClassLoader of(
      Assembly assembly, ClassPath classPath, AppRequest request, JvmLoader jvm) {
    return new JvmBackedLoader(assembly, classPath, request, jvm);
  }

  /**
   * Has the JVM's own loader follow these rules.
   *
   * @param shared the sources that the plan names, in its order
   * @param archivableInTraining null unless this is a training
   */
  public void takeOver(List<Source> shared, Predicate<byte[]> archivableInTraining) {
    for (int place = 0; place < shared.size(); place++) {
      Source source = shared.get(place);
      URL jar = jvm.jarOf(place);
      jars.put(source, jar);
      domains.put(source, jvm.domainOf(jar, source.domain(null, jvm.loader).getCodeSource()));
    }
    archivable = archivableInTraining;
    Resources resources = new Resources();
    jvm.connect(this, resources, resources, new OwnSources());
  }

  /** The class of this name, or the exception that says why there is none. */
  @Override
  public Object apply(String name) {
    try {
      return Pinning.isNeeded() ? Pinning.run(() -> classOrMiss(name)) : classOrMiss(name);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Object classOrMiss(String name) {
    try {
      Class<?> found = findClass(name);
      ClassLoader owner = found.getClassLoader();
      if (owner instanceof ModuleClassLoader) {
        noteExport(found, (ModuleClassLoader) owner);
      }
      return found;
    } catch (ClassNotFoundException miss) {
      return miss;
    }
  }

  /**
   * The JVM asks for a class once. Code that asks by name may do so all the time, so the second
   * time, the JVM is made to ask too, and answers that code by itself from then on.
   */
  private void noteExport(Class<?> exported, ModuleClassLoader owner)
      throws ClassNotFoundException {
    Boolean isFirstRepeat = exportsAsked.putIfAbsent(exported.getName(), true);
    if (isFirstRepeat == null && owner.isOpen()) {
      borrowPackageOf(exported);
    } else if (isFirstRepeat != null && exportsAsked.replace(exported.getName(), true, false)) {
      Class.forName(exported.getName(), /* initialize= */ false, jvm.loader);
    }
  }

  /** As on a flat class path, {@code Package.getPackage} then gives the library's version. */
  private void borrowPackageOf(Class<?> exported) {
    if (!classPath.holdsPackage(Names.folderOf(Names.classFile(exported.getName())))) {
      jvm.borrow(exported.getPackage());
    }
  }

  @Override
  Object lockOf(String name) {
    return jvm.lockOf(name);
  }

  /** Asking loads the class if it is archived. Two threads that did so at once would corrupt it. */
  @Override
  Class<?> loaded(String name) {
    synchronized (lockOf(name)) {
      return jvm.loaded(name);
    }
  }

  @Override
  Class<?> generatedByApp(String name) {
    Class<?> own = loaded(name);
    return own != null ? own : generatedByPlugin(name);
  }

  @Override
  public ProtectionDomain prepareDomain(String name, Hit hit) throws IOException {
    Source source = hit.source;
    int dot = name.lastIndexOf('.');
    if (dot >= 0) {
      // A seal must name the jar that the package's archived classes name.
      URL seal = jars.containsKey(source) ? jars.get(source) : source.url();
      jvm.definePackage(name.substring(0, dot), source.manifest(), seal);
    }
    ProtectionDomain shared = hit.signers() == null ? domains.get(source) : null;
    return shared != null ? shared : source.domain(hit.signers(), jvm.loader);
  }

  @Override
  Class<?> defineBytes(String name, Hit hit, byte[] bytes, ProtectionDomain domain) {
    if (archivable == null || hit.signers() != null || !jars.containsKey(hit.source)) {
      return jvm.define(name, bytes, domain);
    }
    return jvm.defineFrom(
        name, bytes, domain, archivable.test(bytes) ? jars.get(hit.source) : null);
  }

  /** For the few classes that the JVM's loader reads by itself, such as a package-info. */
  private final class OwnSources implements Function<String, URL> {
    @Override
    public URL apply(String classFile) {
      Hit hit = locate(classFile);
      if (hit == null || hit.source.owner() != JvmBackedLoader.this) {
        return null;
      }
      try {
        // This checks it, and has it repaired.
        hit.bytes();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return hit.source.url();
    }
  }

  /** The resources that follow the JDK's, which the JVM's loader finds by itself. */
  private final class Resources implements BiFunction<String, Boolean, List<URL>>, Supplier<URL[]> {
    @Override
    public List<URL> apply(String name, Boolean isFirstEnough) {
      URL first = isFirstEnough && !Platform.isApi(name) ? findResource(name) : null;
      if (first != null) {
        return Collections.singletonList(first);
      }
      Platform.Resources outside = platform.resources(name);
      List<URL> urls = isFirstEnough && !Platform.isApi(name) ? new ArrayList<>() : urlsOf(name);
      urls.addAll(0, Platform.isApi(name) ? outside.jdk : Collections.emptyList());
      if (name.isEmpty() && workarounds.isScanningRoots()) {
        addExportedRoots(urls);
      }
      urls.addAll(outside.agents);
      return urls;
    }

    /** A scanner cannot ask the JVM's loader for its URLs, and finds only whole jars elsewhere. */
    private void addExportedRoots(List<URL> urls) {
      for (URL root : getURLs()) {
        if (root.getProtocol().equals("jar")) {
          urls.add(root);
        }
      }
    }

    @Override
    public URL[] get() {
      return getURLs();
    }
  }
}
