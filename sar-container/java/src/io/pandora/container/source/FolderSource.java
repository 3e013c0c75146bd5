package io.pandora.container.source;

import io.pandora.container.model.Names;
import io.pandora.container.model.Platform;
import io.pandora.container.model.StoredFile;
import io.pandora.container.model.Streams;
import io.pandora.container.model.Tree;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/**
 * The app's class folder. It has no index: the file system is one. In the cache, each class is
 * checked as it is read, and each resource before it is handed out.
 */
final class FolderSource extends Source {
  /** A larger resource, or a folder, is checked only the first time. */
  private static final int MAX_BYTES_CHECKED_AGAIN = 1 << 18;

  /** Any large odd number would do. */
  private static final long MIXER = 0x9e3779b97f4a7c15L;

  private final URL url;

  /** Makes resource URLs, so that odd names such as "a/../b" get exactly the JDK's answer. */
  private final URLClassLoader resources;

  /** The app that the folder is part of. Null on a plain class path. */
  private final Tree app;

  /** The files that must be there. Empty for a folder that is the user's own. */
  private final Set<String> expected;

  /** The files and folders whose content has been checked. */
  private final Map<String, Boolean> checked = new ConcurrentHashMap<>();

  /**
   * The folders of {@link #expected}, made at the first miss. Threads may each make an equal set.
   */
  private volatile Set<String> expectedFolders;

  private Manifest manifest;

  /** Made on first use, which only a trained start has. */
  private Map<String, Long> stamps;

  private FolderSource(String name, File folder, Tree app) {
    super(name, folder);
    this.app = app;
    this.expected = app == null ? Collections.<String>emptySet() : app.classFolderNames();
    this.url = toUrl("file", encodedPath() + "/");
    this.resources = new URLClassLoader(new URL[] {url}, null);
  }

  static FolderSource plain(File folder) {
    return new FolderSource(folder.getPath(), folder, null);
  }

  /** A fat jar's classes were a jar once, and Spring Boot for one reports that jar's version. */
  static FolderSource packaged(Tree app) {
    FolderSource source = new FolderSource("classes", app.file("classes"), app);
    StoredFile manifest = app.inClassFolder(JarFile.MANIFEST_NAME);
    if (manifest.file.isFile()) {
      try {
        source.manifest = new Manifest(new ByteArrayInputStream(manifest.read()));
      } catch (IOException malformed) {
        // A class path would not have read it at all.
      }
    }
    return source;
  }

  @Override
  public Hit find(String name) {
    File entry = new File(file, name);
    if (!entry.exists() && !restore(name)) {
      return null;
    }
    if (Platform.IGNORES_CASE && app != null && isSpeltOtherwise(name, entry)) {
      return null;
    }
    boolean odd = name.startsWith("/") || name.contains("..") || name.contains(":");
    if (odd && resourceUrl(name) == null) {
      return null;
    }
    return new FileHit(name, entry);
  }

  /** Whether it is a copy of a jar's classes, and not the user's own folder. */
  boolean isCached() {
    return !expected.isEmpty();
  }

  private final class FileHit extends Hit {
    private final File entry;

    /** Made on first use, which a class never has. */
    private volatile RecentCheck check;

    FileHit(String name, File entry) {
      super(FolderSource.this, name);
      this.entry = entry;
    }

    @Override
    URL makeUrl() {
      return resourceUrl(name);
    }

    @Override
    void checkFile() {
      if (check == null) {
        check = new RecentCheck();
      }
      if (isCached() && !check.holds()) {
        checkResource(name);
        check.renew();
      }
    }

    @Override
    public InputStream open() throws IOException {
      if (isSmallAndCached(name)) {
        return openInMemory();
      }
      checkFile();
      // A folder's stream lists its files.
      return entry.isDirectory()
          ? url().openStream()
          : new BufferedInputStream(new FileInputStream(entry));
    }

    @Override
    public byte[] bytes() throws IOException {
      return app == null ? Streams.read(entry) : app.inClassFolder(name).read();
    }
  }

  /** A packaged app's names are those of its jar, whatever the disk would accept. */
  private boolean isSpeltOtherwise(String name, File entry) {
    if (expected.contains(name)) {
      return false;
    }
    try {
      String real = entry.getCanonicalPath().replace(File.separatorChar, '/');
      String asked = Names.withoutSlash(name);
      int start = real.length() - asked.length();
      return !real.endsWith(asked) && real.regionMatches(true, start, asked, 0, asked.length());
    } catch (IOException noValidName) {
      return true;
    }
  }

  boolean hasFolder(String folder) {
    return new File(file, folder).exists() || restore(folder);
  }

  /** Puts back a file or folder that a cleaner has taken. Returns false if there never was one. */
  private boolean restore(String name) {
    boolean isExpected = expected.contains(name) || isExpectedFolder(Names.withoutSlash(name));
    if (isExpected) {
      check(name);
    }
    return isExpected;
  }

  private boolean isExpectedFolder(String name) {
    if (expectedFolders == null) {
      Set<String> folders = new HashSet<>();
      for (String each : expected) {
        String folder = Names.folderOf(each);
        while (folders.add(folder) && !folder.isEmpty()) {
          folder = Names.folderOf(folder);
        }
      }
      expectedFolders = folders;
    }
    return expectedFolders.contains(name);
  }

  private boolean isSmallAndCached(String name) {
    return expected.contains(name) && app.sizeInClassFolder(name) <= MAX_BYTES_CHECKED_AGAIN;
  }

  private void checkResource(String name) {
    if ((isSmallAndCached(name) || !checked.containsKey(name)) && check(name)) {
      checked.put(name, true);
    }
  }

  /**
   * A scanner goes from a folder's URL straight to the files, so for a folder all below it are
   * checked. Returns whether the name is an expected one.
   */
  private boolean check(String name) {
    if (expected.contains(name)) {
      app.inClassFolder(name).check();
      return true;
    }
    String folder = Names.withoutSlash(name);
    if (!isExpectedFolder(folder)) {
      return false;
    }
    String prefix = folder.isEmpty() ? "" : folder.concat("/");
    for (String each : expected) {
      if (each.startsWith(prefix) && !(checked.containsKey(each) && isPresent(each))) {
        app.inClassFolder(each).check();
        checked.put(each, true);
      }
    }
    return true;
  }

  private boolean isPresent(String name) {
    return new File(file, name).exists();
  }

  private URL resourceUrl(String name) {
    try {
      return resources.findResource(name);
    } catch (IllegalArgumentException notAPath) {
      return null;
    }
  }

  @Override
  boolean holdsPackage(String folder) {
    String[] names = new File(file, folder).list();
    for (int i = 0; names != null && i < names.length; i++) {
      if (Names.isPlainClass(names[i])) {
        return true;
      }
    }
    return false;
  }

  /** The stamp of each class and of the manifest. A folder that is the user's own is read. */
  private synchronized Map<String, Long> stamps() throws IOException {
    if (stamps == null) {
      Map<String, Long> found = new HashMap<>();
      List<String> names = new ArrayList<>(expected);
      if (names.isEmpty()) {
        listInto(names, "");
      }
      for (String name : names) {
        if (Names.isPlainClass(name) || name.equals(JarFile.MANIFEST_NAME)) {
          found.put(name, app.inClassFolder(name).stamp());
        }
      }
      stamps = found;
    }
    return stamps;
  }

  private void listInto(List<String> names, String folder) {
    String[] children = new File(file, folder).list();
    for (int i = 0; children != null && i < children.length; i++) {
      String name = folder.concat(children[i]);
      if (!Names.isClass(name) && new File(file, name).isDirectory()) {
        listInto(names, name.concat("/"));
      } else {
        names.add(name);
      }
    }
  }

  @Override
  public Set<String> packages() throws IOException {
    Set<String> folders = new HashSet<>();
    for (String name : stamps().keySet()) {
      if (Names.isClass(name)) {
        folders.add(Names.folderOf(name));
      }
    }
    return folders;
  }

  @Override
  public long contentStamp() throws IOException {
    long sum = 0;
    for (Map.Entry<String, Long> each : stamps().entrySet()) {
      long mixed = (each.getKey().hashCode() * MIXER + each.getValue()) * MIXER;
      sum += mixed ^ (mixed >>> Integer.SIZE);
    }
    return sum;
  }

  /** The JVM is given a jar of its classes. */
  @Override
  public boolean fitsJvmClassPath() {
    return app != null;
  }

  @Override
  public Manifest manifest() {
    return manifest;
  }

  @Override
  public URL url() {
    return url;
  }
}
