package io.pandora.container;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** A plugin's loader: imported packages, the exports of required plugins, then its own jars. */
final class ModuleClassLoader extends IsolatedLoader {
  private static final String DEFAULT_IMPORT = "org/slf4j/**";

  /** A test's mock of an exported type is defined in this loader, and links to its maker. */
  private static final List<String> MOCKING =
      Arrays.asList("org/mockito/**", "org/easymock/**", "io/mockk/**");

  static {
    registerAsParallelCapable();
  }

  final Plugin plugin;

  /** The app, or for a plugin that many apps share, their host. */
  final AppClassLoader app;

  final Exports exports;
  final boolean redirects;

  /** For {@link Status}. A plugin with no activator stays as it is. */
  volatile String state = "ready";

  private final List<ModuleClassLoader> required = new ArrayList<>();
  private final List<String> importedPackages;
  private final List<String> importedResources;
  private final boolean fallsBackToApp;
  private volatile ContextViews views;

  /** The plugins that this one requires must be in {@code earlier}. */
  ModuleClassLoader(Plugin plugin, AppClassLoader app, Map<String, ModuleClassLoader> earlier) {
    // With the app as parent, a shared Log4j 2 gives the plugin the app's logger context.
    super(app.face, app.host, ClassPath.read(plugin.tree, plugin.descriptor, "conf/export.index"));
    if (classPath.jars.isEmpty()) {
      throw new Refusal(plugin.tree.label("lib/") + " holds no jar. Restore or remove the plugin.");
    }
    this.plugin = plugin;
    this.app = app;
    this.exports = new Exports(plugin, classPath);
    for (String name : plugin.requires()) {
      required.add(earlier.get(name));
    }
    Collections.sort(required, ExportTable.BY_RANK);
    Descriptor imports = Descriptor.read(plugin.tree, "conf/import.properties");
    this.importedPackages = Names.packagePatterns(imports.list("packages"));
    this.importedPackages.add(DEFAULT_IMPORT);
    this.importedResources = imports.list("resources");
    this.fallsBackToApp = imports.isOn("fallback");
    this.redirects = !Boolean.FALSE.equals(plugin.descriptor.flag("redirect"));
  }

  ContextViews views() {
    if (views == null) {
      synchronized (exports) {
        if (views == null) {
          views = new ContextViews(this);
        }
      }
    }
    return views;
  }

  /** What its activator finds on the thread. */
  ClassLoader contextLoader() {
    return redirects ? views().overApp : this;
  }

  /** A plugin does not export a package that it would rather take from the app's own jars. */
  boolean yieldsTo(AppClassLoader receiver, String folder) {
    return Names.matchesPackage(importedPackages, folder)
        && (receiver.classPath.holdsPackage(folder) || app.classPath.holdsPackage(folder));
  }

  /** Whether the package is imported and the app has it from somewhere other than this plugin. */
  boolean takesFromApp(String folder) {
    if (!Names.matchesPackage(importedPackages, folder)) {
      return false;
    }
    List<ModuleClassLoader> exporters = app.exports.exportersOf(folder);
    return exporters.size() > (exporters.contains(this) ? 1 : 0)
        || app.classPath.holdsPackage(folder);
  }

  @Override
  Hit locate(String classFile) {
    String folder = Names.folderOf(classFile);
    if (takesFromApp(folder)) {
      Hit hit = app.locate(classFile);
      // A package comes whole, unless this plugin supplies part of what the app sees of it.
      if (hit != null || !app.exports.exportersOf(folder).contains(this)) {
        return hit;
      }
    }
    ModuleClassLoader exporter = requiredExporter(classFile);
    return exporter != null ? exporter.locate(classFile) : classPath.first(classFile);
  }

  /** For a lookup that comes from the export table, to which an import would only lead back. */
  Hit locateWithoutImports(String classFile) {
    ModuleClassLoader exporter = requiredExporter(classFile);
    return exporter != null ? exporter.locateWithoutImports(classFile) : classPath.first(classFile);
  }

  private ModuleClassLoader requiredExporter(String classFile) {
    for (ModuleClassLoader other : required) {
      if (other.exports.claims(classFile)) {
        return other;
      }
    }
    return null;
  }

  @Override
  Hit lastResort(String classFile) {
    Hit provider = super.lastResort(classFile);
    boolean asksApp =
        fallsBackToApp
            || (host.isPlain && Names.matchesPackage(MOCKING, Names.folderOf(classFile)));
    return provider == null && asksApp ? app.locateAnyhow(classFile) : provider;
  }

  @Override
  Class<?> lookUp(String name) throws ClassNotFoundException {
    Class<?> found = super.lookUp(name);
    if (found != null && found.getClassLoader() == app.face) {
      SharedLog4j.beforePluginUses(name, app);
    }
    return found;
  }

  /** A class of this loader's that no jar holds, or null. */
  Class<?> generated(String name) {
    return classPath.first(Names.classFile(name)) == null ? findLoadedClass(name) : null;
  }

  @Override
  boolean rewritesCalls() {
    return redirects || super.rewritesCalls();
  }

  @Override
  void collect(String name, Hits hits) {
    ServiceFile service = ServiceFile.named(name);
    String folder = Names.folderOf(name);
    boolean wholePackage = takesFromApp(folder);
    if (wholePackage || Names.matchesResource(importedResources, name)) {
      for (Hit hit : app.resources(name, Hits.all()).list) {
        boolean plain = service == null || !service.namesAnInterface(app, this);
        hits.add(plain ? hit : service.cross(hit, app, this, null));
      }
      if (wholePackage && !app.exports.exportersOf(folder).contains(this)) {
        return;
      }
    }
    // The plugin's own providers come first, so that it gets its own parser or driver.
    if (service != null) {
      classPath.collect(name, hits);
    }
    for (ModuleClassLoader other : required) {
      other.offer(name, this, hits);
    }
    if (service == null) {
      classPath.collect(name, hits);
    } else if (!hits.isFull()) {
      for (Hit hit : app.resources(name, Hits.all()).list) {
        hits.add(service.cross(hit, app, this, null));
      }
    }
  }

  /** Adds what this plugin shows of a resource to the app or to a plugin that requires it. */
  void offer(String name, IsolatedLoader receiver, Hits hits) {
    if (hits.isFull() || classPath.jarsWithKey(JarIndex.keyOf(name)).isEmpty()) {
      return;
    }
    ServiceFile service = ServiceFile.named(name);
    if (service == null || !service.namesAnInterface(this, receiver)) {
      exports.collect(name, hits);
      SpringLists.offer(name, this, receiver, hits);
      return;
    }
    Hits own = Hits.all();
    classPath.collect(name, own);
    for (Hit hit : own.list) {
      hits.add(service.cross(hit, this, receiver, exports));
    }
  }

  @Override
  String hint(String className) {
    String classFile = Names.classFile(className);
    Hit own = classPath.first(classFile);
    if (own != null) {
      return String.format(
          "%s asked for it and has it in %s, but imports its package whole, and the app's copy"
              + " lacks it; give the app a version that has it",
          this, own.source.name);
    }
    Hit theirs = app.locate(classFile);
    if (theirs == null) {
      return app.hiddenBy(className, toString());
    }
    String line =
        theirs.source.loader == app
            ? configLine("import", className)
            : String.format(
                "requires = [\"%s\"] to [plugins.%s]",
                ((ModuleClassLoader) theirs.source.loader).plugin.name(), plugin.name());
    return String.format(
        "%s asked for it; %s has it in %s; to use that, add %s",
        this, theirs.source.loader, theirs.source.name, line);
  }

  String configLine(String table, String className) {
    int dot = className.lastIndexOf('.');
    String line =
        dot >= 0
            ? table + ".packages = [\"" + className.substring(0, dot) + "\"]"
            : table.equals("export")
                ? "export.classes = [\"" + className + "\"]"
                : "import.fallback = true";
    return line + " to [plugins." + plugin.name() + "]";
  }

  @Override
  List<Source> borrowedSources() {
    List<Source> sources = new ArrayList<>();
    for (ModuleClassLoader other : required) {
      sources.addAll(other.exports.exportingJars());
    }
    for (JarSource jar : app.classPath.jars) {
      for (String folder : jar.index.packages()) {
        if (Names.matchesPackage(importedPackages, folder)) {
          sources.add(jar);
          break;
        }
      }
    }
    return sources;
  }

  @Override
  public String toString() {
    return "plugin " + plugin.name();
  }
}
