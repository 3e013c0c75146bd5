package io.pandora.container.loader;

import io.pandora.container.model.LaunchOptions;
import io.pandora.container.model.Memo;
import io.pandora.container.model.Names;
import io.pandora.container.model.Platform;
import io.pandora.container.source.ClassPath;
import io.pandora.container.source.FoundResource;
import io.pandora.container.source.Hit;
import io.pandora.container.source.Hits;
import io.pandora.container.source.Pinning;
import io.pandora.container.source.Source;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.jar.Attributes;
import java.util.jar.Manifest;

/**
 * What the app's loader and a plugin's have in common: the JDK and the API first, then the
 * subclass's rules, then agents. Inside, a miss is a null; the exception is made once, at the edge.
 *
 * <p>A lookup first locates a {@link Hit}, which loads nothing, and then has the hit's owner define
 * the class. So no lock is held while another loader is asked, except the lock of one class name
 * while the JVM resolves that class's supertypes.
 *
 * <p>It is a {@code URLClassLoader} only because libraries ask such loaders for their jars.
 */
public abstract class IsolatedLoader extends URLClassLoader {
  static {
    registerAsParallelCapable();
  }

  /** How many answers a loader remembers. It remembers no miss. */
  public static final int MAX_CLASSES = 4096;

  private static final int MAX_RESOURCES = 256;

  public final Assembly assembly;
  public final LaunchOptions options;
  public final Platform platform;
  public final Workarounds workarounds;
  public final ClassPath classPath;

  /** The providers named by service files that have crossed to this loader, by class file. */
  final ConcurrentMap<String, Hit> providers = new ConcurrentHashMap<>();

  final ConcurrentMap<String, Package> ownPackages = new ConcurrentHashMap<>();

  private final ConcurrentMap<Class<?>, Object> attachments = new ConcurrentHashMap<>();

  /** The JVM remembers another loader's class only if it has asked for that class itself. */
  private final Memo<Class<?>> foreignClasses = new Memo<>(MAX_CLASSES);

  private final Memo<FoundResource> foundResources = new Memo<>(MAX_RESOURCES);

  IsolatedLoader(ClassLoader parent, Assembly assembly, ClassPath classPath) {
    super(new URL[0], parent);
    this.assembly = assembly;
    this.options = assembly.options;
    this.platform = assembly.platform;
    this.workarounds = assembly.workarounds;
    this.classPath = classPath;
    classPath.assignTo(
        this,
        options.hasPinnedPlugins && this instanceof ModuleClassLoader ? null : assembly.hotClasses);
  }

  /** The loader that defines what was found. */
  static IsolatedLoader ownerOf(Hit hit) {
    return (IsolatedLoader) hit.source.owner();
  }

  /**
   * The state that another package keeps for this loader, or null. It lies here so that it is
   * collected with the loader: a weak map elsewhere would hold every loader that its values name.
   */
  public final <T> T attachment(Class<T> type) {
    return type.cast(attachments.get(type));
  }

  /** Returns the attachment of this type, which is {@code state} unless there was one already. */
  public final <T> T attach(Class<T> type, T state) {
    attachments.putIfAbsent(type, state);
    return attachment(type);
  }

  /** This loader if it is an app's, and otherwise the app that the plugin imports from. */
  abstract AppClassLoader app();

  /** Applies the rules between the API and the agents. */
  public abstract Hit locate(String classFile);

  /** Applies the rules for a resource that is not a class. */
  abstract void collect(String name, Hits hits);

  /** Who holds a class that this loader cannot see and how to reach it, or null. */
  abstract String hint(String className);

  /** Its own sources, and those of other loaders that code compiled for it may need. */
  abstract List<Source> visibleSources();

  /** The package of this name where this loader has defined none, or null. */
  abstract Package borrowedPackage(String name);

  /** Whether this class must stay out of reach, even if a service file names it. */
  boolean isClosedTo(Hit foreignClass) {
    return false;
  }

  /** What is left after the agents. */
  Hit lastResort(String classFile) {
    return providers.get(classFile);
  }

  public final Hit locateWithLastResort(String classFile) {
    Hit hit = locate(classFile);
    return hit != null ? hit : lastResort(classFile);
  }

  /** Whether any call in this loader's classes may be redirected. */
  public boolean rewritesCalls() {
    return options.confinesGuests;
  }

  /** Whether a class that the JVM remembers for this loader may since have been replaced. */
  boolean answersCanChange() {
    return false;
  }

  /** Whether some class of this loader has needed that one. */
  public final boolean hasResolved(String name) {
    return loaded(name) != null;
  }

  /** What the loader that defines this one's classes has loaded under this name, or null. */
  Class<?> loaded(String name) {
    return findLoadedClass(name);
  }

  /** That loader's lock for this name. */
  Object lockOf(String name) {
    return getClassLoadingLock(name);
  }

  /** The classes that generated stubs call, which are all that a loader sees of the container. */
  private static boolean isRedirectTarget(String name) {
    return name.startsWith("io.pandora.container.") && name.endsWith("Redirects");
  }

  /** Loads a class by all the rules. Null on a miss; it throws only if a jar cannot be read. */
  Class<?> lookUp(String name) throws ClassNotFoundException {
    if (answersCanChange()) {
      return search(name);
    }
    Class<?> found = foreignClasses.get(name);
    found = found != null ? found : findLoadedClass(name);
    if (found == null) {
      found = search(name);
      if (found != null && !isDefinedHere(found)) {
        foreignClasses.put(name, found);
      }
    }
    return found;
  }

  boolean isDefinedHere(Class<?> type) {
    return type.getClassLoader() == this;
  }

  private Class<?> search(String name) throws ClassNotFoundException {
    if (name.indexOf('/') >= 0) {
      return null;
    }
    if (isRedirectTarget(name) && rewritesCalls()) {
      return Platform.loadOrNull(Platform.CONTAINER, name);
    }
    String classFile = Names.classFile(name);
    Class<?> found = platform.jdkOrApiClass(name, classFile);
    if (found != null) {
      return found;
    }
    try {
      Hit hit = locate(classFile);
      if (hit == null) {
        found = platform.agentClass(name, classFile);
        hit = found == null ? lastResort(classFile) : null;
      }
      return hit == null ? found : ownerOf(hit).define(name, hit);
    } catch (IOException | UncheckedIOException e) {
      throw new ClassNotFoundException(name + " (" + e.getMessage() + ")", e);
    }
  }

  @Override
  protected final Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    return findClass(name);
  }

  @Override
  protected final Class<?> findClass(String name) throws ClassNotFoundException {
    Class<?> found = lookUp(name);
    if (found != null) {
      return found;
    }
    String hint = name.indexOf('/') < 0 ? hint(name) : null;
    throw new ClassNotFoundException(hint == null ? name : name + " (" + hint + ")");
  }

  /** Defines the class, if it comes from this loader's own jars. Else null. */
  public final Class<?> defineIfOwn(String name) throws IOException {
    String classFile = Names.classFile(name);
    Hit hit = locate(classFile);
    boolean isOwn =
        hit != null && ownerOf(hit) == this && platform.jdkOrApiClass(name, classFile) == null;
    return isOwn ? define(name, hit) : null;
  }

  Class<?> define(String name, Hit hit) throws IOException {
    return Pinning.isNeeded()
        ? Pinning.run(() -> defineLocked(name, hit))
        : defineLocked(name, hit);
  }

  private Class<?> defineLocked(String name, Hit hit) throws IOException {
    synchronized (lockOf(name)) {
      Class<?> loaded = loaded(name);
      if (loaded != null) {
        return loaded;
      }
      return assembly.defineHook.define(this, name, hit);
    }
  }

  /** Defines the class's package, and gives its domain. The hit's bytes must have been read. */
  public ProtectionDomain prepareDomain(String name, Hit hit) throws IOException {
    definePackageOf(name, hit.source);
    // Until Java 24 a new thread keeps the domains on its maker's stack. If they named their
    // loader, each thread of a shared plugin would keep the guest that first called it.
    return hit.source.domain(hit.signers(), options.confinesGuests ? null : this);
  }

  /** For the {@link DefineHook} alone. The bytes are the hit's, perhaps rewritten. */
  public final Class<?> defineFrom(String name, Hit hit, byte[] bytes, ProtectionDomain domain) {
    try {
      return defineBytes(name, hit, bytes, domain);
    } catch (UnsupportedClassVersionError e) {
      throw tooNew(name, hit, bytes, e);
    }
  }

  Class<?> defineBytes(String name, Hit hit, byte[] bytes, ProtectionDomain domain) {
    return defineClass(name, bytes, 0, bytes.length, domain);
  }

  private UnsupportedClassVersionError tooNew(
      String name, Hit hit, byte[] bytes, UnsupportedClassVersionError error) {
    int needed = Platform.javaNeededBy(bytes);
    if (needed <= Platform.JAVA) {
      return error;
    }
    return new UnsupportedClassVersionError(
        String.format(
            "%s, in %s of %s, needs Java %d. Run on a newer Java, or use a build for Java %d.",
            name, hit.source.name, this, needed, Platform.JAVA));
  }

  /** Defines a generated class, unless it is there already. */
  public final Class<?> defineOnce(String name, byte[] bytes, ProtectionDomain domain) {
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length, domain);
    }
  }

  private void definePackageOf(String className, Source source) throws IOException {
    int dot = className.lastIndexOf('.');
    if (dot < 0) {
      return;
    }
    String name = className.substring(0, dot);
    Manifest manifest = source.manifest();
    Package known = ownPackages.get(name);
    if (known == null) {
      try {
        ownPackages.put(
            name,
            manifest == null
                ? definePackage(name, null, null, null, null, null, null, null)
                : definePackage(name, manifest, source.url()));
        return;
      } catch (IllegalArgumentException definedMeanwhile) {
        known = super.getPackage(name);
      }
    }
    if (known.isSealed() && !known.isSealed(source.url())) {
      throw new SecurityException("sealing violation: package " + name + " is sealed");
    }
    if (!known.isSealed() && manifest != null && seals(manifest, name)) {
      throw new SecurityException(
          "sealing violation: can't seal package " + name + ": already defined");
    }
  }

  private static boolean seals(Manifest manifest, String packageName) {
    Attributes section = manifest.getAttributes(packageName.replace('.', '/').concat("/"));
    String sealed = section == null ? null : section.getValue(Attributes.Name.SEALED);
    return Boolean.parseBoolean(
        sealed != null ? sealed : manifest.getMainAttributes().getValue(Attributes.Name.SEALED));
  }

  /** Java 8 would otherwise give a plugin's class the app's package, with the app's version. */
  @Override
  protected final Package getPackage(String name) {
    Package own = ownPackages.get(name);
    if (own != null || (Platform.JAVA == 8 && classPath.holdsPackage(name.replace('.', '/')))) {
      return own;
    }
    return borrowedPackage(name);
  }

  /** What the JDK answers, which asks the parents too. */
  final Package inheritedPackage(String name) {
    return super.getPackage(name);
  }

  /** A class file is visible exactly where its class is. */
  public final Hits resources(String name, Hits hits) {
    if (!Names.isPlainClass(name)) {
      collect(name, hits);
      return hits;
    }
    Hit hit = locateWithLastResort(name);
    if (hit != null) {
      ownerOf(hit).classPath.collect(name, hits);
    }
    return hits;
  }

  /** As {@link #resources}, from memory if it can. The list may have more than the first. */
  public final List<Hit> remembered(String name, boolean wantsAll) {
    FoundResource known = foundResources.get(name);
    if (known != null && known.answers(wantsAll)) {
      return known.hits;
    }
    Hits hits = resources(name, wantsAll ? Hits.all() : Hits.first());
    // A reload changes what a host's loaders see, and a compiler what a developer's do.
    boolean lasts = !options.confinesGuests && !options.isDevelopment;
    if (lasts && !hits.list.isEmpty() && !Names.isClass(name)) {
      foundResources.put(name, new FoundResource(name, hits, app().classPath));
    }
    return hits.list;
  }

  /** The resources that code outside the container is given. */
  List<Hit> resourcesForCaller(String name, boolean wantsAll) {
    return remembered(name, wantsAll);
  }

  @Override
  public final URL getResource(String name) {
    Platform.Resources outside = platform.resources(name);
    if (!outside.jdk.isEmpty()) {
      return outside.jdk.get(0);
    }
    URL own = findResource(name);
    return own != null || outside.agents.isEmpty() ? own : outside.agents.get(0);
  }

  @Override
  public final Enumeration<URL> getResources(String name) {
    Platform.Resources outside = platform.resources(name);
    List<URL> urls = urlsOf(name);
    urls.addAll(0, outside.jdk);
    urls.addAll(outside.agents);
    return Collections.enumeration(urls);
  }

  /** Reads from the jar that is open already, which a URL would open a second time. */
  @Override
  public final InputStream getResourceAsStream(String name) {
    try {
      Platform.Resources outside = platform.resources(name);
      if (!outside.jdk.isEmpty()) {
        return outside.jdk.get(0).openStream();
      }
      List<Hit> hits = resourcesForCaller(name, /* wantsAll= */ false);
      if (!hits.isEmpty()) {
        return hits.get(0).open();
      }
      return outside.agents.isEmpty() ? null : outside.agents.get(0).openStream();
    } catch (IOException e) {
      return null;
    }
  }

  @Override
  public final URL findResource(String name) {
    List<Hit> hits = resourcesForCaller(name, /* wantsAll= */ false);
    return hits.isEmpty() ? null : hits.get(0).url();
  }

  @Override
  public final Enumeration<URL> findResources(String name) {
    return Collections.enumeration(urlsOf(name));
  }

  final List<URL> urlsOf(String name) {
    List<Hit> hits = resourcesForCaller(name, /* wantsAll= */ true);
    List<URL> urls = new ArrayList<>(hits.size());
    for (Hit hit : hits) {
      urls.add(hit.url());
    }
    return urls;
  }

  @Override
  public final URL[] getURLs() {
    Set<Source> sources = new LinkedHashSet<>(visibleSources());
    List<URL> urls = new ArrayList<>();
    boolean isScan = workarounds.isScanningRoots();
    for (Source source : sources) {
      urls.add(isScan ? rootToScan(source) : source.url());
    }
    return urls.toArray(new URL[0]);
  }

  /** Of another plugin's jar, a scanner lists only what is exported. */
  private URL rootToScan(Source source) {
    boolean isForeign = source.owner() != this && source.owner() instanceof ModuleClassLoader;
    return isForeign ? ((ModuleClassLoader) source.owner()).exports.rootOf(source) : source.url();
  }

  /** Does nothing: shutdown hooks still load classes. */
  @Override
  public final void close() {}
}
