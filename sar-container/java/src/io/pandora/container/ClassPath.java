package io.pandora.container;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One loader's own classes and jars, in order, with a map from index key to the jars to ask. */
final class ClassPath {
  final List<Source> sources = new ArrayList<>();
  final List<JarSource> jars = new ArrayList<>();

  /** The packages that the jars hold. */
  final Set<String> packages = new HashSet<>();

  private final Map<String, List<JarSource>> byKey = new HashMap<>();
  private FolderSource classes;

  private ClassPath() {}

  /** Takes every jar in lib/: those that the descriptor lists, in order, then the rest by name. */
  static ClassPath read(Tree tree, Descriptor descriptor, String indexName) {
    ClassPath path = new ClassPath();
    File classes = tree.file("classes");
    if (classes != null && classes.isDirectory()) {
      path.classes = new FolderSource("classes", classes);
      path.sources.add(path.classes);
    } else if (classes != null && classes.isFile()) {
      path.add(new JarSource("classes", classes, scan(classes, tree.label("classes"))));
    }
    Tree lib = tree.folder("lib");
    Set<String> names = new LinkedHashSet<>(descriptor.list("jars"));
    for (String name : lib.names()) {
      if (isJar(name)) {
        names.add(name);
      }
    }
    Map<String, JarIndex> indexes = JarIndex.readAll(tree.file(indexName));
    for (String name : names) {
      File jar = lib.file(name);
      JarIndex index = indexes.get(name);
      if (jar != null) {
        boolean current = index != null && index.describes(jar, lib.crc(name));
        path.add(new JarSource(name, jar, current ? index : scan(jar, lib.label(name))));
      }
    }
    return path;
  }

  /** A jar whose file name is taken lies in a numbered folder. Other folders are not ours. */
  private static boolean isJar(String name) {
    int slash = name.lastIndexOf('/');
    for (int i = 0; i < slash; i++) {
      if (name.charAt(i) < '0' || name.charAt(i) > '9') {
        return false;
      }
    }
    return name.charAt(slash + 1) != '.'
        && name.regionMatches(true, name.length() - ".jar".length(), ".jar", 0, ".jar".length());
  }

  private static JarIndex scan(File jar, String label) {
    try {
      return JarIndex.scan(jar);
    } catch (IOException e) {
      throw new Refusal(label + " is damaged or unreadable (" + e.getMessage() + "). Replace it.");
    }
  }

  private void add(JarSource jar) {
    sources.add(jar);
    jars.add(jar);
    packages.addAll(jar.index.packages);
    addKeys(jar, jar.index.packages);
    addKeys(jar, jar.index.otherKeys);
  }

  private void addKeys(JarSource jar, Collection<String> keys) {
    for (String key : keys) {
      List<JarSource> holders = byKey.get(key);
      if (holders == null) {
        holders = new ArrayList<>(1);
        byKey.put(key, holders);
      }
      if (holders.isEmpty() || holders.get(holders.size() - 1) != jar) {
        holders.add(jar);
      }
    }
  }

  List<JarSource> jarsWithKey(String key) {
    List<JarSource> holders = byKey.get(key);
    return holders != null ? holders : Collections.<JarSource>emptyList();
  }

  Hit first(String name) {
    Hit hit = classes == null ? null : classes.find(name);
    List<JarSource> candidates = jarsWithKey(JarIndex.keyOf(name));
    for (int i = 0; hit == null && i < candidates.size(); i++) {
      hit = candidates.get(i).find(name);
    }
    return hit;
  }

  void collect(String name, Hits hits) {
    if (classes != null && !hits.isFull()) {
      hits.add(classes.find(name));
    }
    for (JarSource jar : jarsWithKey(JarIndex.keyOf(name))) {
      if (!hits.isFull()) {
        hits.add(jar.find(name));
      }
    }
  }

  boolean holdsPackage(String folder) {
    return packages.contains(folder) || (classes != null && classes.holdsPackage(folder));
  }

  /** The value that {@code java.class.path} would have on a flat class path. */
  String asProperty() {
    List<String> paths = new ArrayList<>();
    for (Source source : sources) {
      paths.add(source.file.getPath());
    }
    return String.join(File.pathSeparator, paths);
  }
}
