package io.pandora.container.source;

import io.pandora.container.model.Descriptor;
import io.pandora.container.model.Names;
import io.pandora.container.model.Refusal;
import io.pandora.container.model.StoredFile;
import io.pandora.container.model.Tree;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLStreamHandler;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/**
 * One loader's own classes and jars, in order, with a map from index key to the jars to ask, so
 * that a lookup opens no jar that cannot hold the name. The list never changes once it is read. The
 * map is built under this object's lock at the first lookup, and read without one.
 */
public final class ClassPath {
  public final List<Source> sources = new ArrayList<>();
  public final List<JarSource> jars = new ArrayList<>();

  private final Set<String> packages = new HashSet<>();

  private final Map<String, List<JarSource>> byKey = new HashMap<>();
  private volatile boolean isMapped;
  private FolderSource classes;

  /** Whether the class folder has a package of the jars too. Asking once spares a stat a class. */
  private final Map<String, Boolean> alsoInClasses = new ConcurrentHashMap<>();

  /** Class folders among the jars, as a plain class path has them. */
  private final List<FolderSource> otherFolders = new ArrayList<>(0);

  /** Null for a plain class path. */
  private Descriptor descriptor;

  private ClassPath() {}

  /** The Maven coordinates that the build recorded for a jar, or else an empty string. */
  public String coordinatesOf(String jar) {
    return descriptor == null ? "" : descriptor.text("coordinates." + jar, "");
  }

  /** Takes every jar in lib/: those that the descriptor lists, in order, then the rest by name. */
  public static ClassPath read(Tree tree, Descriptor descriptor, String indexName) {
    ClassPath path = new ClassPath();
    path.descriptor = descriptor;
    File classes = tree.file("classes");
    if (classes != null && classes.isDirectory()) {
      path.classes = FolderSource.packaged(tree);
      path.sources.add(path.classes);
    } else if (classes != null && classes.isFile()) {
      path.addScanned("classes", tree.stored("classes"), tree.label("classes"));
    }
    Tree lib = tree.folder("lib");
    Set<String> names = new LinkedHashSet<>(descriptor.list("jars"));
    Set<String> unlisted = new TreeSet<>();
    for (String name : lib.names()) {
      if (!names.contains(name) && isJar(name)) {
        unlisted.add(name);
      }
    }
    boolean hasList = !names.isEmpty();
    names.addAll(unlisted);
    Map<String, JarIndex> indexes = JarIndex.readAll(tree.file(indexName));
    for (String name : names) {
      StoredFile jar = lib.stored(name);
      JarIndex index = indexes.get(name);
      if (jar != null && index != null && index.describes(jar.file, jar.stamp)) {
        path.add(new JarSource(name, jar, index));
      } else if (jar != null) {
        path.addScanned(name, jar, lib.label(name));
      }
      // Folder 0 has the jars of pandora.lib, which are meant to come last.
      if (unlisted.contains(name) && !name.startsWith("0/")) {
        AddedJars.refuseIfHidden(path.jars, hasList, lib.label(name));
      }
    }
    return path;
  }

  /** Takes the jars and class folders of a plain class path as they are. */
  public static ClassPath of(List<File> entries) {
    ClassPath path = new ClassPath();
    for (File entry : entries) {
      if (entry.isDirectory()) {
        FolderSource folder = FolderSource.plain(entry);
        path.otherFolders.add(folder);
        path.sources.add(folder);
      } else {
        path.addScanned(entry.getName(), StoredFile.unchecked(entry), entry.getPath());
      }
    }
    return path;
  }

  /** This class path after some more jars and folders. Call it before any lookup. */
  public ClassPath behind(List<File> ahead) {
    if (ahead.isEmpty()) {
      return this;
    }
    ClassPath path = of(ahead);
    path.sources.addAll(sources);
    path.jars.addAll(jars);
    if (classes != null) {
      path.otherFolders.add(classes);
    }
    return path;
  }

  /** Gives each code source this handler. Call it before any class is defined. */
  public void openCodeSourcesWith(URLStreamHandler handler) {
    for (Source source : sources) {
      source.codeSourceHandler = handler;
    }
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

  private void addScanned(String name, StoredFile jar, String label) {
    try {
      jar.check();
      add(new JarSource(name, jar, JarIndex.scan(jar.file)));
    } catch (IOException | UncheckedIOException e) {
      throw new Refusal(label + " is damaged or unreadable (" + e.getMessage() + "). Replace it.");
    }
  }

  private void add(JarSource jar) {
    sources.add(jar);
    jars.add(jar);
  }

  /**
   * Names the loader that defines these classes, and its store of hot classes, which may be null.
   */
  public void assignTo(ClassLoader owner, HotClasses store) {
    for (Source source : sources) {
      source.assignTo(owner, store);
    }
  }

  /** Put off until the first lookup, which an unused plugin never has. */
  private synchronized void map() {
    for (int i = 0; !isMapped && i < jars.size(); i++) {
      JarSource jar = jars.get(i);
      packages.addAll(jar.index.packages());
      addKeys(jar, jar.index.packages());
      addKeys(jar, jar.index.otherKeys());
    }
    isMapped = true;
  }

  /** The packages that the jars hold. */
  public Set<String> packages() {
    if (!isMapped) {
      map();
    }
    return packages;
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

  public List<JarSource> jarsWithKey(String key) {
    if (!isMapped) {
      map();
    }
    List<JarSource> holders = byKey.get(key);
    return holders != null ? holders : Collections.<JarSource>emptyList();
  }

  /** The sources after {@link #classes} that may hold this name, in order. */
  private List<? extends Source> candidates(String name) {
    List<JarSource> holders = jarsWithKey(JarIndex.keyOf(name));
    if (otherFolders.isEmpty()) {
      return holders;
    }
    List<Source> mixed = new ArrayList<>();
    for (Source source : sources) {
      if (source instanceof FolderSource || holders.contains(source)) {
        mixed.add(source);
      }
    }
    return mixed;
  }

  List<FolderSource> folders() {
    return classes != null ? Collections.singletonList(classes) : otherFolders;
  }

  public Hit first(String name) {
    List<? extends Source> candidates = candidates(name);
    boolean askClasses = classes != null && (candidates.isEmpty() || isAlsoInClasses(name));
    Hit hit = askClasses ? classes.find(name) : null;
    for (int i = 0; hit == null && i < candidates.size(); i++) {
      hit = candidates.get(i).find(name);
    }
    return hit;
  }

  private boolean isAlsoInClasses(String name) {
    String folder = Names.folderOf(name);
    Boolean known = alsoInClasses.get(folder);
    if (known == null) {
      known = classes.hasFolder(folder);
      alsoInClasses.put(folder, known);
    }
    return known;
  }

  public void collect(String name, Hits hits) {
    if (classes != null && !hits.isFull()) {
      hits.add(classes.find(name));
    }
    for (Source source : candidates(name)) {
      if (!hits.isFull()) {
        hits.add(source.find(name));
      }
    }
  }

  public boolean holdsPackage(String folder) {
    for (int i = 0; i < otherFolders.size(); i++) {
      if (otherFolders.get(i).holdsPackage(folder)) {
        return true;
      }
    }
    return packages().contains(folder) || (classes != null && classes.holdsPackage(folder));
  }

  /** Whether the source is a class folder, or the jar that a launcher has made of one. */
  public static boolean isClassFolder(Source source) {
    return !(source instanceof JarSource) || source.name.equals("classes");
  }
}
