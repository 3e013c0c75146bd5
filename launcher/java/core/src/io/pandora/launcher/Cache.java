package io.pandora.launcher;

import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/**
 * Unpacks archives into a folder keyed by content. docs/cache.md has the layout and the locking,
 * which the Rust module {@code cache} shares.
 *
 * <p>Every file is written aside and renamed, and every launch compares every file's size. So there
 * is no "complete" marker to get wrong, and unpacking and repair are the same step. Reading every
 * file would cost too much, so the container checks the content of those that it uses, and calls
 * {@link #accept} from any thread for one that fails.
 */
final class Cache implements Consumer<File> {
  static final String CLASSES = "BOOT-INF/classes/";

  /** A lock lasts as long as its channel, which must not be collected. */
  private static CacheLock heldUntilExit;

  final File folder;
  private final boolean chosenByUser;

  /**
   * Where the first launch of these archives records the classes it loads. Null with no archive.
   */
  File hotClasses;

  /** The archives so far, all closed, by key and in order. */
  private final Map<Long, Archive> unpacked = new LinkedHashMap<>();

  /** The file that a repair is for. */
  private File damaged;

  private boolean hasMadeRoom;

  /** Null until an archive needs the cache. */
  private File root;

  private CacheLock lock;

  int filesWritten;

  /** In bytes. */
  long limit = CacheLimit.DEFAULT;

  /** Whether a sar's file that is there already must equal the archive's in every byte. */
  boolean isExact;

  private Cache(File folder, boolean chosenByUser) {
    this.folder = folder;
    this.chosenByUser = chosenByUser;
  }

  /**
   * The places to try, best first. None is touched until an archive needs it.
   *
   * @param usersChoice the folder that the user has named, or null
   */
  static List<Cache> candidates(String usersChoice) {
    List<Cache> caches = new ArrayList<>();
    if (usersChoice != null) {
      caches.add(new Cache(new File(usersChoice), /* chosenByUser= */ true));
      return caches;
    }
    File usual = PrivateFolder.usersCaches();
    if (usual != null) {
      caches.add(new Cache(new File(usual, "pandora"), /* chosenByUser= */ false));
    }
    String name = "pandora-" + PrivateFolder.user();
    caches.add(
        new Cache(new File(System.getProperty("java.io.tmpdir"), name), /* chosenByUser= */ false));
    return caches;
  }

  private void open() throws IOException {
    if (!folder.isDirectory()) {
      PrivateFolder.create(folder);
    }
    PrivateFolder.checkOwner(folder);
    File versioned = new File(folder.getCanonicalFile(), "v1");
    if (!versioned.isDirectory()) {
      PrivateFolder.create(versioned);
    }
    PrivateFolder.checkPrivate(versioned);
    // A volume that the user names is often open to all, as in Kubernetes. A default never is.
    if (!chosenByUser) {
      PrivateFolder.checkPrivate(folder.getCanonicalFile());
    }
    NetworkLibrary.prepareChannelsWithoutIt();
    lock = CacheLock.enter(new File(versioned, "lock"));
    root = versioned;
  }

  /** Makes sure that the archive's files are in the cache. The app's classes count as one file. */
  Tree unpack(Archive archive) throws Refusal, IOException {
    if (root == null) {
      open();
    }
    boolean hasAwkwardNames = PrivateFolder.IGNORES_CASE && hasAwkwardClasses(archive);
    long key = archive.key();
    lock.hold(key);
    File home = new File(root, "archives/" + Long.toHexString(key));
    hotClasses = new File(home, hotFolderName());
    unpacked.put(key, archive);
    File files = new File(home, "files");
    Tree tree = new Tree(archive.label);
    tree.repair = this;
    long ownBytes = 0;
    StringBuilder uses = new StringBuilder();
    Map<String, ZipEntry> classes = new LinkedHashMap<>();
    for (Map.Entry<String, ZipEntry> each : archive.entries.entrySet()) {
      String name = each.getKey();
      ZipEntry entry = each.getValue();
      if (name.startsWith(CLASSES)) {
        classes.put(name, entry);
        ownBytes += entry.getSize();
        continue;
      }
      if (name.endsWith("/")) {
        continue;
      }
      File target;
      if (name.endsWith(".jar")) {
        String content = Long.toHexString(entry.getCrc()) + "-" + entry.getSize();
        String own = name.substring(name.lastIndexOf('/') + 1);
        boolean ownName = PrivateFolder.canSpell(own);
        target = new File(root, "jars/" + content + "/" + (ownName ? own : "_.jar"));
        uses.append(content).append('\n');
      } else {
        target = new File(files, name);
        ownBytes += entry.getSize();
      }
      extract(archive, entry, target);
      if (isReadByLauncher(name) && !Archive.matches(entry, new FileInputStream(target))) {
        write(archive, entry, target);
      }
      tree.files.put(name, target);
      tree.stamps.put(name, Archive.stampOf(entry));
    }

    if (hasAwkwardNames || !canSpellAll(classes.keySet())) {
      tree.files.put(CLASSES, repackClasses(archive, classes, new File(files, "classes.jar")));
    } else if (!classes.isEmpty()) {
      unpackClasses(archive, classes, files, tree);
    }
    String size = Long.toString(ownBytes);
    if (!hasSize(new File(home, "size"), size.length())) {
      write(size, new File(home, "size"));
    }
    File record = new File(home, "uses");
    if (!hasSize(record, uses.length())) {
      write(archive.label, new File(home, "origin"));
      write(uses.toString(), record);
    }
    return tree;
  }

  /** It names the first archive, the app's, so that it can be pruned with that as with its own. */
  private String hotFolderName() {
    StringBuilder name = new StringBuilder("hot-");
    long sum = 0;
    for (long key : unpacked.keySet()) {
      if (sum == 0) {
        name.append(Long.toHexString(key));
      }
      sum += key;
    }
    if (unpacked.size() > 1) {
      name.append('-').append(Long.toHexString(sum));
    }
    return unpacked.isEmpty() ? "hot-0" : name.toString();
  }

  /** These are read before there is a container to check them. */
  private static boolean isReadByLauncher(String name) {
    return name.endsWith("lib/pandora-container.jar") || Installation.isPluginFile(name);
  }

  /** Whether only a jar can hold the app's classes here. Any other such file is refused. */
  private static boolean hasAwkwardClasses(Archive archive) throws Refusal {
    if (FileNames.objection(archive.entries.keySet()) == null) {
      return false;
    }
    List<String> others = new ArrayList<>();
    for (String name : archive.entries.keySet()) {
      if (!name.startsWith(CLASSES)) {
        others.add(name);
      }
    }
    String objection = FileNames.objection(others);
    if (objection != null) {
      throw new Refusal(
          archive.label + " cannot be unpacked here: " + objection + ". Rename that.");
    }
    return true;
  }

  private static boolean canSpellAll(Set<String> names) {
    for (String name : names) {
      if (!PrivateFolder.canSpell(name)) {
        return false;
      }
    }
    return true;
  }

  private void unpackClasses(Archive archive, Map<String, ZipEntry> classes, File files, Tree tree)
      throws Refusal, IOException {
    tree.files.put(CLASSES, new File(files, CLASSES));
    tree.classStamps = new HashMap<>(2 * classes.size());
    for (Map.Entry<String, ZipEntry> each : classes.entrySet()) {
      String name = each.getKey();
      File target = new File(files, name);
      if (name.endsWith("/")) {
        PrivateFolder.createInside(target);
      } else {
        extract(archive, each.getValue(), target);
        tree.classStamps.put(name.substring(CLASSES.length()), Archive.stampOf(each.getValue()));
      }
    }
  }

  private File repackClasses(Archive archive, Map<String, ZipEntry> classes, File jar)
      throws Refusal, IOException {
    classes.remove(CLASSES);
    if (holdsAll(jar, classes)) {
      return jar;
    }
    try (CacheDraft draft = draftOf(jar)) {
      try (ZipOutputStream out = new ZipOutputStream(new BufferedOutputStream(draft.out))) {
        for (Map.Entry<String, ZipEntry> entry : classes.entrySet()) {
          out.putNextEntry(new ZipEntry(entry.getKey().substring(CLASSES.length())));
          archive.copy(entry.getValue(), out);
        }
      }
      draft.publish();
    }
    return jar;
  }

  /** The archive has no stamp for a jar that is made here, so the container cannot check it. */
  private static boolean holdsAll(File jar, Map<String, ZipEntry> classes) {
    try (ZipFile zip = new ZipFile(jar)) {
      for (Map.Entry<String, ZipEntry> each : classes.entrySet()) {
        ZipEntry copy = zip.getEntry(each.getKey().substring(CLASSES.length()));
        if (copy == null || !Archive.matches(each.getValue(), zip.getInputStream(copy))) {
          return false;
        }
      }
      return true;
    } catch (IOException | IllegalArgumentException missingOrDamaged) {
      return false;
    }
  }

  private static boolean hasSize(File file, long size) {
    return file.length() == size && (size > 0 || file.isFile());
  }

  private void extract(Archive archive, ZipEntry entry, File target) throws Refusal, IOException {
    if (!hasSize(target, entry.getSize())
        || target.equals(damaged)
        || (isPinned(archive, entry) && !archive.isSame(entry, target))) {
      write(archive, entry, target);
    }
  }

  /** A pin is for a sar, and not for the app's own classes and jars. */
  private boolean isPinned(Archive archive, ZipEntry entry) {
    return isExact && (archive.isSar || !entry.getName().startsWith("BOOT-INF/"));
  }

  private void write(Archive archive, ZipEntry entry, File target) throws Refusal, IOException {
    try (CacheDraft draft = draftOf(target)) {
      archive.copy(entry, draft.out);
      draft.publish();
    }
  }

  private void write(String text, File target) throws IOException {
    try (CacheDraft draft = draftOf(target)) {
      draft.out.write(text.getBytes(StandardCharsets.UTF_8));
      draft.publish();
    }
  }

  private CacheDraft draftOf(File target) throws IOException {
    filesWritten++;
    return new CacheDraft(root, target);
  }

  /** Lets pruners in again. A launch that added to the cache also clears out what is old. */
  void finish() throws IOException {
    if (lock != null) {
      heldUntilExit = lock;
      heldUntilExit.leave();
      if (filesWritten > 0) {
        CachePruner.pruneIfQuiet(root, lock, limit);
      }
    }
  }

  /** After a failure to unpack, as on a full disk. Returns whether to try again. */
  boolean makeRoom() {
    if (filesWritten == 0) {
      return false;
    }
    // The first round also frees what belongs to no archive.
    boolean hasFreed = CachePruner.halve(root, lock, limit) || !hasMadeRoom;
    hasMadeRoom = true;
    unpacked.clear();
    return hasFreed;
  }

  void abandon() {
    if (lock != null) {
      lock.release();
    }
  }

  /** Writes this file again, and all that are missing, from the archives that are unchanged. */
  @Override
  public synchronized void accept(File file) {
    // An interrupt would close the lock's channel, and so free every archive for pruning.
    boolean wasInterrupted = Thread.interrupted();
    damaged = file;
    try {
      if (new File(root, "lock").exists()) {
        lock.reenter();
      } else {
        open();
        heldUntilExit = lock;
      }
      try {
        for (Map.Entry<Long, Archive> each : new LinkedHashMap<>(unpacked).entrySet()) {
          unpackAgain(each.getKey(), each.getValue());
        }
      } finally {
        lock.leave();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(new IOException("it cannot be written: " + e.getMessage(), e));
    } finally {
      if (wasInterrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void unpackAgain(long key, Archive closed) throws IOException {
    try (Archive archive = closed.reopen()) {
      if (archive.key() == key) {
        unpack(archive);
      }
    } catch (Refusal goneOrOverwritten) {
      // The container checks the file again, and reports it if no other archive had it.
    }
  }
}
