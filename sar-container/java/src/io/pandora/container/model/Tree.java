package io.pandora.container.model;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The files of an app, a sar or a plugin, by their names in it. It is hashed folder by folder,
 * since comparing thousands of long names in a sorted map is slow in a cold JVM.
 */
public final class Tree {
  /** Where an anchored zip is left open, by which {@code pandora ps} tells it from other files. */
  private static final long ANCHOR_POSITION = 0x7fff5a12;

  private static final String SAR_DESCRIPTOR = "lib/sar.properties";

  /** The archive or folder as the user knows it. */
  public final String origin;

  /** What lies directly in it. */
  final Map<String, Tree> folders = new HashMap<>();

  final Map<String, StoredFile> files = new HashMap<>();

  private final String prefix;

  /** Writes a damaged file again. Null if the launcher cannot. */
  private final Consumer<File> repair;

  /** In an app's root, the stamp of each file in its class folder, if the launcher gives them. */
  private Map<String, Long> classStamps = Collections.emptyMap();

  /** Of an anchored sar's zip, or else null. */
  private String realZip;

  /** Never read: they are kept so that they stay open. */
  private List<FileInputStream> anchors;

  private Tree(String origin, String prefix, Consumer<File> repair) {
    this.origin = origin;
    this.prefix = prefix;
    this.repair = repair;
  }

  /** Parses the launcher's form of a tree. Null gives null. */
  @SuppressWarnings("unchecked") // The protocol fixes the types.
  public static Tree fromWire(Object wire) {
    Map<String, Object> map = (Map<String, Object>) wire;
    if (map == null) {
      return null;
    }
    Map<String, Long> stamps = (Map<String, Long>) map.get("stamps");
    Tree root = new Tree((String) map.get("origin"), "", (Consumer<File>) map.get("repair"));
    root.classStamps = (Map<String, Long>) map.getOrDefault("classStamps", root.classStamps);
    Tree folder = root;
    for (Map.Entry<String, File> file : ((Map<String, File>) map.get("files")).entrySet()) {
      String name = file.getKey();
      int own = name.lastIndexOf('/') + 1;
      if (own != folder.prefix.length() || !name.startsWith(folder.prefix)) {
        folder = root.holderOf(name);
      }
      StoredFile stored = new StoredFile(file.getValue(), stamps.get(name), root.repair);
      folder.files.put(name.substring(own), stored);
    }
    return root;
  }

  /** Empty if there is none. */
  public synchronized Tree folder(String name) {
    Tree folder = folders.get(name);
    if (folder == null) {
      folder = new Tree(origin, prefix + name + "/", repair);
      folders.put(name, folder);
    }
    return folder;
  }

  private Tree holderOf(String name) {
    Tree holder = this;
    for (int start = 0, end; (end = name.indexOf('/', start)) >= 0; start = end + 1) {
      holder = holder.folder(name.substring(start, end));
    }
    return holder;
  }

  /** The names of all files at any depth, in no order. */
  public List<String> names() {
    List<String> names = new ArrayList<>(files.keySet());
    for (Map.Entry<String, Tree> folder : folders.entrySet()) {
      for (String name : folder.getValue().names()) {
        names.add(folder.getKey() + "/" + name);
      }
    }
    return names;
  }

  public File file(String name) {
    StoredFile stored = stored(name);
    return stored == null ? null : stored.file;
  }

  /** Null if there is no such file. */
  public StoredFile stored(String name) {
    StoredFile own = files.get(name);
    return own != null ? own : holderOf(name).files.get(name.substring(name.lastIndexOf('/') + 1));
  }

  /** The names of the files that belong in the class folder. Empty if they are not known. */
  public Set<String> classFolderNames() {
    return classStamps.keySet();
  }

  /** Of one of the {@link #classFolderNames}. */
  public long sizeInClassFolder(String name) {
    return classStamps.get(name) >>> Integer.SIZE;
  }

  public StoredFile inClassFolder(String name) {
    return new StoredFile(new File(file("classes"), name), classStamps.get(name), repair);
  }

  /**
   * Notes which zip a sar came from, before a symlink is switched. It keeps that zip and its place
   * in the cache open, so that {@code pandora ps} can find both without asking the JVM.
   */
  public void anchor() {
    StoredFile container = stored("lib/pandora-container.jar");
    if (container == null || !container.isChecked()) {
      return;
    }
    try {
      realZip = new File(origin).getCanonicalPath();
      // On Windows, an open file cannot be replaced.
      if (File.separatorChar == '/' && file(SAR_DESCRIPTOR) != null) {
        anchors = new ArrayList<>();
        anchors.add(new FileInputStream(file(SAR_DESCRIPTOR)));
        FileInputStream zip = new FileInputStream(realZip);
        anchors.add(zip);
        long unused = zip.skip(ANCHOR_POSITION);
      }
    } catch (IOException removedJustNow) {
      // The launch needs neither, and the live view says that it does not know.
    }
  }

  /**
   * The folder that has a sar's lib/ and plugins/. For a zip it lies in the cache, with no jars.
   */
  public File sarFolder() {
    File inLib = file(SAR_DESCRIPTOR);
    if (inLib == null) {
      inLib = folder("lib").files.values().iterator().next().file;
    }
    return inLib.getParentFile().getParentFile();
  }

  /** Of the zip or the folder of an anchored sar. */
  public String realPath() {
    return realZip != null ? realZip : sarFolder().getPath();
  }

  public String label(String name) {
    return origin + ": " + prefix + name;
  }
}
