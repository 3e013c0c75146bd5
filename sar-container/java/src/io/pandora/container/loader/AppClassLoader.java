package io.pandora.container.loader;

import io.pandora.container.model.AppRequest;
import io.pandora.container.model.Names;
import io.pandora.container.model.Platform;
import io.pandora.container.model.Plugin;
import io.pandora.container.model.Streams;
import io.pandora.container.source.ClassPath;
import io.pandora.container.source.Hit;
import io.pandora.container.source.Hits;
import io.pandora.container.source.JarIndex;
import io.pandora.container.source.Source;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * An app's loader: the export table, then its own classes and jars. A host has one too, over its
 * own libraries, from which the shared plugins import.
 *
 * <p>Usually the app's code meets this loader, and it defines the app's classes. Under Tomcat, in
 * system-loader mode and in a trained start another loader does both, and asks for the rules.
 *
 * <p>{@link #connect} runs before any code of the app. Only a host's own loader is connected again,
 * on a reload, and lookups on other threads then see the old table or the new one, whole.
 */
public class AppClassLoader extends IsolatedLoader {
  /** The apps whose code meets another loader, by that loader. */
  private static final Map<ClassLoader, AppClassLoader> BY_VISIBLE_LOADER =
      new ConcurrentHashMap<>();

  static {
    registerAsParallelCapable();
  }

  public final String mainClass;

  /** Null unless this is one of a host's apps. */
  public final String guestName;

  /** The loader that the app's code meets: this one, Tomcat's or the system loader. */
  public final ClassLoader visibleLoader;

  public volatile ExportTable exports;

  private volatile List<ModuleClassLoader> plugins;

  /** Null unless another loader defines the classes of this class path. */
  private final Function<String, Class<?>> definer;

  private final Map<ModuleClassLoader, AppCopies> copies = new ConcurrentHashMap<>();

  /** Made on first use. Two threads may each make an equal list. */
  private volatile List<Source> itself;

  /** {@code other} is the loader that the app's code meets in place of this one, or null. */
  AppClassLoader(Assembly assembly, ClassPath classPath, AppRequest request, ClassLoader other) {
    super(Platform.SYSTEM, assembly, classPath);
    this.mainClass = request.mainClass;
    this.guestName = request.guestName;
    this.definer = request.definer;
    this.visibleLoader = other != null ? other : this;
    if (visibleLoader != this) {
      BY_VISIBLE_LOADER.put(visibleLoader, this);
    }
  }

  /** The app whose code meets this foreign loader, or null. */
  public static AppClassLoader behind(ClassLoader visibleLoader) {
    return BY_VISIBLE_LOADER.get(visibleLoader);
  }

  /** Lets an undeployed app and its visible loader be collected. */
  public void release() {
    BY_VISIBLE_LOADER.remove(visibleLoader);
  }

  /** Shows the exports of these plugins, which are in starting order, and of no others. */
  public void connect(Collection<ModuleClassLoader> active) {
    plugins = new ArrayList<>(active);
    exports = new ExportTable(this, active);
    copies.clear();
    providers.clear();
  }

  public boolean isGuest() {
    return guestName != null;
  }

  @Override
  boolean answersCanChange() {
    return options.confinesGuests && !isGuest();
  }

  @Override
  boolean isDefinedHere(Class<?> type) {
    return type.getClassLoader() == visibleLoader;
  }

  @Override
  AppClassLoader app() {
    return this;
  }

  /** The plugins that were loaded for this app, so not a host's shared ones, in starting order. */
  public List<ModuleClassLoader> ownPlugins() {
    List<ModuleClassLoader> own = new ArrayList<>();
    for (ModuleClassLoader loader : plugins) {
      if (loader.app == this) {
        own.add(loader);
      }
    }
    return own;
  }

  /** All that are active for this app, in starting order. */
  public List<Plugin> activePlugins() {
    List<Plugin> active = new ArrayList<>();
    for (ModuleClassLoader loader : plugins) {
      active.add(loader.plugin);
    }
    return active;
  }

  public AppCopies copiesOf(ModuleClassLoader plugin) {
    AppCopies known = copies.get(plugin);
    if (known == null) {
      known = new AppCopies(plugin, this);
      copies.put(plugin, known);
    }
    return known;
  }

  /** The sources that are the app and no library: class folders, and the main class's jar. */
  List<Source> itself() {
    if (itself == null) {
      Hit main = classPath.first(Names.classFile(mainClass));
      List<Source> sources = new ArrayList<>();
      for (Source source : classPath.sources) {
        if (ClassPath.isClassFolder(source) || (main != null && main.source == source)) {
          sources.add(source);
        }
      }
      itself = sources;
    }
    return itself;
  }

  /** For {@code java.class.path}, where compilers and scanners look for what the app sees. */
  public String classPathProperty() {
    List<String> paths = new ArrayList<>();
    for (Source source : classPath.sources) {
      paths.add(source.file.getPath());
    }
    for (ModuleClassLoader plugin : exports.openPlugins) {
      for (Source jar : plugin.classPath.jars) {
        if (plugin.exports.isWhole(jar)) {
          paths.add(jar.file.getPath());
        }
      }
    }
    return String.join(File.pathSeparator, paths);
  }

  @Override
  Class<?> define(String className, Hit hit) throws IOException {
    return definer != null ? definer.apply(className) : super.define(className, hit);
  }

  @Override
  public Hit locate(String classFile) {
    ModuleClassLoader winner = exports.winner(classFile);
    return winner != null ? winner.locateWithoutImports(classFile) : classPath.first(classFile);
  }

  @Override
  public Class<?> lookUp(String name) throws ClassNotFoundException {
    Class<?> found = workarounds.linksToAppsRuntime(name) ? copyOfRunners(name) : null;
    found = found != null ? found : super.lookUp(name);
    if (found == null && definer != null && options.isDevelopment && name.indexOf('/') < 0) {
      // A library has generated it beside one of the app's classes, and asks the context loader.
      found = definer.apply(name);
    }
    return found != null ? found : generatedByPlugin(name);
  }

  /** Defines a class of the test runner here, so that it links as the tests do. Null if none. */
  private Class<?> copyOfRunners(String name) throws ClassNotFoundException {
    String classFile = Names.classFile(name);
    List<URL> outside = platform.resources(classFile).agents;
    if (outside.isEmpty() || locate(classFile) != null) {
      return null;
    }
    try {
      return defineOnce(name, Streams.read(outside.get(0).openStream(), 0), null);
    } catch (IOException e) {
      throw new ClassNotFoundException(name + " (" + e.getMessage() + ")", e);
    }
  }

  /** A class that a library generated beside an export goes with that export. */
  final Class<?> generatedByPlugin(String name) {
    for (ModuleClassLoader plugin : exports.openPlugins) {
      Class<?> found = plugin.generatedForApp(name);
      if (found != null) {
        return found;
      }
    }
    String origin = workarounds.originOfGenerated(name);
    ModuleClassLoader exporter = origin == null ? null : exports.winner(Names.classFile(origin));
    return exporter == null || exporter.isOpen() ? null : exporter.generated(name);
  }

  /** A class that the app sees and no jar holds, or null. */
  Class<?> generated(String name) {
    if (name.indexOf('/') >= 0 || locateWithLastResort(Names.classFile(name)) != null) {
      return null;
    }
    return generatedByApp(name);
  }

  /** The same, for a name that no jar holds. */
  Class<?> generatedByApp(String name) {
    if (visibleLoader != this) {
      return Platform.loadOrNull(visibleLoader, name);
    }
    Class<?> own = findLoadedClass(name);
    return own != null ? own : generatedByPlugin(name);
  }

  @Override
  Package borrowedPackage(String name) {
    Package found = inheritedPackage(name);
    for (ModuleClassLoader plugin : exports.exportersOf(name.replace('.', '/'))) {
      if (found == null && plugin.isOpen()) {
        found = plugin.ownPackages.get(name);
      }
    }
    return found;
  }

  @Override
  protected Package[] getPackages() {
    List<Package> packages = new ArrayList<>(Arrays.asList(super.getPackages()));
    for (ModuleClassLoader plugin : exports.openPlugins) {
      for (Package defined : plugin.ownPackages.values()) {
        if (plugin.exports.packages.contains(defined.getName().replace('.', '/'))) {
          packages.add(defined);
        }
      }
    }
    return packages.toArray(new Package[0]);
  }

  @Override
  void collect(String name, Hits hits) {
    ServiceFile service = ServiceFile.named(name, workarounds);
    String folder = Names.folderOf(name);
    if (service == null) {
      for (ModuleClassLoader plugin : exports.plugins) {
        if (!plugin.isOpen() && !plugin.yieldsTo(this, folder)) {
          plugin.offer(name, this, hits);
        }
      }
    }
    classPath.collect(name, hits);
    // After the app's own, so that where the first provider or config wins, it is the app's.
    for (ModuleClassLoader plugin : exports.plugins) {
      if (service != null || (plugin.isOpen() && !plugin.yieldsTo(this, folder))) {
        plugin.offer(name, this, hits);
      }
    }
  }

  /**
   * A library may go from an object to its loader and read its own config there. So the app's copy
   * of a plugin's library is hidden from that plugin here too, and an open plugin gets its own
   * files. Not its own service files: their providers would be loaded through this loader.
   */
  @Override
  List<Hit> resourcesForCaller(String name, boolean wantsAll) {
    ClassLoader caller = mayDependOnCaller(name) ? Callers.nearest() : null;
    if (!(caller instanceof ModuleClassLoader)) {
      return remembered(name, wantsAll);
    }
    ModuleClassLoader asker = (ModuleClassLoader) caller;
    if (asker.isOpen() && asker.app == this && ServiceFile.named(name, workarounds) == null) {
      return asker.remembered(name, wantsAll);
    }
    List<Hit> hits = new ArrayList<>();
    for (Hit hit : remembered(name, /* wantsAll= */ true)) {
      if (!copiesOf(asker).hides(hit)) {
        hits.add(hit);
      }
    }
    return hits;
  }

  /** A look at the stack costs more than the lookup. */
  private boolean mayDependOnCaller(String name) {
    if (!isContested(name) || Names.isClass(name)) {
      return false;
    }
    // In a host, the caller may be a plugin that this app does not have.
    if (ServiceFile.named(name, workarounds) == null || options.isHost) {
      return true;
    }
    for (Hit hit : remembered(name, /* wantsAll= */ true)) {
      for (ModuleClassLoader plugin : exports.plugins) {
        if (copiesOf(plugin).hides(hit)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether some plugin may have a file of this name. */
  public boolean isContested(String name) {
    String key = JarIndex.keyOf(name);
    for (ModuleClassLoader plugin : exports.plugins) {
      if (!plugin.classPath.jarsWithKey(key).isEmpty()) {
        return true;
      }
    }
    return false;
  }

  @Override
  String hint(String className) {
    return hiddenBy(className, toString());
  }

  /** Names the first plugin that holds the class, and the line that would export it. */
  String hiddenBy(String className, String asker) {
    String classFile = Names.classFile(className);
    for (ModuleClassLoader holder : exports.plugins) {
      Hit hit = holder.classPath.first(classFile);
      if (hit != null) {
        return String.format(
            "%s asked for it; %s has it in %s but does not export it; to export it, add %s",
            asker, holder, hit.source.name, holder.configLine("export", className));
      }
    }
    return null;
  }

  @Override
  List<Source> visibleSources() {
    List<Source> sources = new ArrayList<>(classPath.sources);
    for (ModuleClassLoader plugin : exports.plugins) {
      sources.addAll(plugin.exports.exportingJars());
    }
    return sources;
  }

  @Override
  public String toString() {
    return isGuest() ? "the app " + guestName : "the app";
  }
}
