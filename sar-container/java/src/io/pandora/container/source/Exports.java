package io.pandora.container.source;

import io.pandora.container.model.Descriptor;
import io.pandora.container.model.Names;
import io.pandora.container.model.Plugin;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What one plugin shows to the app and to the plugins that require it. */
public final class Exports {
  /** The packages in which at least one class may be exported. */
  public final Set<String> packages = new HashSet<>();

  private final ClassPath classPath;
  private final List<String> packagePatterns;
  private final Set<String> classes = new HashSet<>();
  private final Set<JarSource> jars = new HashSet<>();
  private final List<String> resources;

  /** The packages that {@link #jars} leaves out. */
  private final Set<String> excepted = new HashSet<>();

  /** An open plugin's exported jars show all their files, as on a flat class path. */
  private final boolean jarsAreWhole;

  public Exports(Plugin plugin, ClassPath classPath, Descriptor imports) {
    Descriptor descriptor = Descriptor.read(plugin.tree, "conf/export.properties");
    this.classPath = classPath;
    this.packagePatterns = Names.packagePatterns(descriptor.list("packages"));
    this.resources = descriptor.list("resources");
    this.jarsAreWhole = imports.isOn("open");
    excepted.addAll(folders(descriptor.list("except")));
    for (String className : descriptor.list("classes")) {
      classes.add(className.replace('.', '/'));
      packages.add(Names.folderOf(Names.classFile(className)));
    }
    if (!packages.isEmpty()) {
      packages.retainAll(classPath.packages());
    }
    if (plugin.tree.file("conf/export.properties") == null) {
      jars.add(classPath.jars.get(0));
    }
    for (String name : descriptor.list("jars")) {
      addJar(name, descriptor, plugin);
    }
    for (JarSource jar : jars) {
      for (String folder : jar.index.packages()) {
        if (!excepted.contains(folder)) {
          packages.add(folder);
        }
      }
    }
    if (!packagePatterns.isEmpty()) {
      for (String folder : classPath.packages()) {
        if (Names.matchesPackage(packagePatterns, folder)) {
          packages.add(folder);
        }
      }
    }
  }

  /** If the jar is gone, an unlisted jar with one of its packages is that jar under a new name. */
  private void addJar(String name, Descriptor descriptor, Plugin plugin) {
    for (JarSource jar : classPath.jars) {
      if (jar.name.equals(name)) {
        jars.add(jar);
        return;
      }
    }
    List<String> listed = plugin.descriptor.list("jars");
    List<String> former = folders(descriptor.list("packages-of." + name));
    for (JarSource jar : classPath.jars) {
      if (!listed.contains(jar.name) && !Collections.disjoint(jar.index.packages(), former)) {
        jars.add(jar);
      }
    }
  }

  /** A list item cannot be empty, so a dot stands for the unnamed package. */
  private static List<String> folders(List<String> packageNames) {
    List<String> folders = new ArrayList<>();
    for (String dotted : packageNames) {
      folders.add(dotted.equals(".") ? "" : dotted.replace('.', '/'));
    }
    return folders;
  }

  /** Whether this is a jar that an open plugin exports, with its root and META-INF. */
  public boolean isWhole(Source source) {
    return jarsAreWhole && jars.contains(source);
  }

  /** Whether the plugin both exports and holds this class. */
  public boolean claims(String classFile) {
    String folder = Names.folderOf(classFile);
    if (packages.contains(folder)) {
      for (JarSource jar : classPath.jarsWithKey(folder)) {
        if (covers(jar, classFile) && jar.find(classFile) != null) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether the rules export this file, if the jar holds it. */
  public boolean covers(JarSource jar, String name) {
    String folder = Names.folderOf(name);
    boolean goesWithJar = jars.contains(jar) && !isExcepted(jar, name);
    if (goesWithJar && jarsAreWhole) {
      return true;
    }
    if (Names.isClass(name)) {
      return Names.isPlainClass(name)
          && (goesWithJar || Names.matchesPackage(packagePatterns, folder) || isNamed(name));
    }
    if (Names.matchesPackage(packagePatterns, folder) || Names.matchesResource(resources, name)) {
      return true;
    }
    // Not the root or META-INF: there a jar's config would replace the app's.
    return goesWithJar && !nearestPackage(jar, folder).isEmpty();
  }

  /** A file belongs to the nearest package of its jar that lies above it. */
  private boolean isExcepted(JarSource jar, String entry) {
    if (excepted.isEmpty()) {
      return false;
    }
    String name = JarIndex.unversioned(entry);
    if (Names.isClass(name)) {
      return excepted.contains(Names.folderOf(name));
    }
    String owner = nearestPackage(jar, Names.withoutSlash(name));
    return !owner.isEmpty() && excepted.contains(owner);
  }

  /** This folder or one above it, or else the empty name. */
  private static String nearestPackage(JarSource jar, String folder) {
    String at = folder;
    while (!at.isEmpty() && !jar.holdsPackage(at)) {
      at = Names.folderOf(at);
    }
    return at;
  }

  /** A class goes with its nested classes. */
  private boolean isNamed(String classFile) {
    int end = classFile.length() - Names.CLASS.length();
    for (; end > 0 && !classes.isEmpty(); end = classFile.lastIndexOf('$', end - 1)) {
      if (classes.contains(classFile.substring(0, end))) {
        return true;
      }
    }
    return false;
  }

  /** Adds the exported copies of a resource, or the folders that lead to something exported. */
  public void collect(String name, Hits hits) {
    for (JarSource jar : classPath.jarsWithKey(JarIndex.keyOf(name))) {
      if (hits.isFull()) {
        return;
      }
      if (isWhole(jar) && Collections.disjoint(jar.index.packages(), excepted)) {
        hits.add(jar.find(name));
      } else if (!name.isEmpty()) {
        hits.add(exportedPart(jar, name));
      }
    }
  }

  private Hit exportedPart(JarSource jar, String name) {
    String folder = Names.withoutSlash(name) + "/";
    boolean showsAsFolder =
        jar.index.hasKeyUnder(folder)
            && ((isWhole(jar) && covers(jar, name)) || exportsUnder(jar, folder));
    if (showsAsFolder) {
      Hit hit = jar.find(name);
      return hit == null ? null : FilteredHits.folder(hit, this);
    }
    return covers(jar, name) ? jar.find(name) : null;
  }

  /** The URL of one of the plugin's jars, or of a root that lists only the exported files. */
  public URL rootOf(Source source) {
    JarSource jar = (JarSource) source;
    boolean hidesNothing = isWhole(jar) && Collections.disjoint(jar.index.packages(), excepted);
    return hidesNothing ? jar.url() : FilteredHits.root(jar, this).url();
  }

  /** The jars that hold something exported. */
  public List<JarSource> exportingJars() {
    List<JarSource> exporting = new ArrayList<>();
    for (JarSource jar : classPath.jars) {
      if (isWhole(jar) || exportsUnder(jar, "")) {
        exporting.add(jar);
      }
    }
    return exporting;
  }

  private boolean exportsUnder(JarSource jar, String folder) {
    // The index rules most jars out without opening them.
    boolean possible =
        isWhole(jar)
            || !resources.isEmpty()
            || !Collections.disjoint(packages, jar.index.packages());
    for (String key : jar.index.otherKeys()) {
      possible = possible || Names.matchesPackage(packagePatterns, key);
    }
    if (possible) {
      for (String entry : jar.entryNames()) {
        if (entry.startsWith(folder) && !entry.endsWith("/") && covers(jar, entry)) {
          return true;
        }
      }
    }
    return false;
  }
}
