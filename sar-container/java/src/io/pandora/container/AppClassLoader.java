package io.pandora.container;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** The app's loader: the export table, then its own classes and jars. */
final class AppClassLoader extends IsolatedLoader {
  static {
    registerAsParallelCapable();
  }

  final String mainClass;

  /** Null unless it is one app of many. */
  final String appName;

  /**
   * The loader that the app's code meets: this one, or else Tomcat's or the system loader, for
   * which this one only holds the rules.
   */
  final ClassLoader face;

  /** Set before any app code runs. Only a server's own loader gets another, on a reload. */
  volatile ExportTable exports;

  /** In starting order. */
  volatile List<Plugin> active;

  /** Null unless it is one app of many. */
  volatile Guest guest;

  volatile boolean hasLog4jContext;

  /** Null unless another loader defines the classes of this class path. */
  private final Function<String, Class<?>> definer;

  private final Map<ModuleClassLoader, AppCopies> copies = new ConcurrentHashMap<>();

  @SuppressWarnings("unchecked") // The protocol fixes the types.
  AppClassLoader(Host host, ClassPath classPath, Map<String, Object> request) {
    super(Host.SYSTEM, host, classPath);
    this.mainClass = (String) request.get("mainClass");
    this.appName = (String) request.get("name");
    this.definer = (Function<String, Class<?>>) request.get("definer");
    this.face = (ClassLoader) request.getOrDefault("face", this);
    if (face != this) {
      ContextViews.standFor(this);
    }
  }

  /** The plugins are in starting order. */
  void connect(Collection<ModuleClassLoader> plugins) {
    List<Plugin> described = new ArrayList<>();
    for (ModuleClassLoader loader : plugins) {
      described.add(loader.plugin);
    }
    active = described;
    exports = new ExportTable(this, plugins);
    copies.clear();
    providers.clear();
  }

  AppCopies copiesOf(ModuleClassLoader plugin) {
    AppCopies known = copies.get(plugin);
    if (known == null) {
      known = new AppCopies(plugin, this);
      copies.put(plugin, known);
    }
    return known;
  }

  @Override
  Class<?> define(String className, Hit hit) throws IOException {
    return definer != null ? definer.apply(className) : super.define(className, hit);
  }

  @Override
  Hit locate(String classFile) {
    ModuleClassLoader winner = exports.winner(classFile);
    return winner != null ? winner.locateWithoutImports(classFile) : classPath.first(classFile);
  }

  /** A class that was generated beside an export, as by Spring's CGLIB, goes with that export. */
  @Override
  Class<?> lookUp(String name) throws ClassNotFoundException {
    Class<?> found = super.lookUp(name);
    int mark = found == null ? name.indexOf("$$") : -1;
    ModuleClassLoader owner =
        mark < 0 ? null : exports.winner(Names.classFile(name.substring(0, mark)));
    return owner == null ? found : owner.generated(name);
  }

  @Override
  void collect(String name, Hits hits) {
    ServiceFile service = ServiceFile.named(name);
    String folder = Names.folderOf(name);
    if (service == null) {
      for (ModuleClassLoader plugin : exports.plugins) {
        if (!plugin.yieldsTo(this, folder)) {
          plugin.offer(name, this, hits);
        }
      }
    }
    classPath.collect(name, hits);
    // After the app's own, so that where the first provider wins, it is the app's.
    for (int i = 0; service != null && i < exports.plugins.size(); i++) {
      exports.plugins.get(i).offer(name, this, hits);
    }
  }

  /**
   * A library may go from an object to its loader and read its own config there, as Hessian does.
   * So the app's copy of a plugin's library is hidden from that plugin here too.
   */
  @Override
  Hits answer(String name, Hits hits) {
    String key = JarIndex.keyOf(name);
    boolean contested = false;
    for (ModuleClassLoader plugin : exports.plugins) {
      contested = contested || !plugin.classPath.jarsWithKey(key).isEmpty();
    }
    ClassLoader caller = contested && !Names.isClass(name) ? Callers.nearest() : null;
    if (!(caller instanceof ModuleClassLoader)) {
      return resources(name, hits);
    }
    for (Hit hit : resources(name, Hits.all()).list) {
      hits.add(copiesOf((ModuleClassLoader) caller).hides(hit) ? null : hit);
    }
    return hits;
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
  List<Source> borrowedSources() {
    List<Source> sources = new ArrayList<>();
    for (ModuleClassLoader plugin : exports.plugins) {
      sources.addAll(plugin.exports.exportingJars());
    }
    return sources;
  }

  @Override
  public String toString() {
    return appName == null ? "the app" : "the app " + appName;
  }
}
