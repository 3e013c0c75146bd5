package io.pandora.launcher;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileLock;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Keeps the cache bounded on servers, which have no {@code pandora} binary to do it. The Rust
 * module {@code cache::prune} is the twin. When in doubt it keeps everything: housekeeping must not
 * stop a launch.
 */
final class CachePruner {
  private static final long KEEP_MILLIS = TimeUnit.DAYS.toMillis(14);

  /** A launch that needs room waits this many pauses for others to finish unpacking. */
  private static final int PAUSES = 200;

  private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  private final File root;

  /** Those in use first, then the newest. */
  private final List<Item> items = new ArrayList<>();

  /** Call only behind a closed gate. */
  private CachePruner(File root, CacheLock lock) throws IOException {
    this.root = root;
    Map<String, Item> archives = new HashMap<>();
    for (File home : children(new File(root, "archives"))) {
      Item archive = new Item(home);
      archive.readArchive(lock);
      archives.put(home.getName(), archive);
    }
    items.addAll(archives.values());
    for (Item archive : archives.values()) {
      assignHotClasses(archive, archives);
    }
    for (File folder : children(new File(root, "training"))) {
      if (new File(folder, "origin").exists()) {
        Item training = new Item(folder);
        training.written = folder.lastModified();
        training.bytes = sizeOf(folder);
        items.add(training);
      }
    }
    Collections.sort(items);
  }

  /** Removes what is unused and is old or over the limit, unless another launch is at work. */
  static void pruneIfQuiet(File root, CacheLock lock, long limit) {
    try (FileLock gate = lock.tryCloseGate()) {
      if (gate != null) {
        CachePruner pruner = new CachePruner(root, lock);
        pruner.removeItemsPast(limit);
        if (pruner.knowsAllJars()) {
          pruner.removeLeftovers();
        }
      }
    } catch (IOException | NumberFormatException ignored) {
      // The next launch that unpacks something tries again.
    }
  }

  /** For a launch inside the gate that has run out of room. Returns whether any item went. */
  static boolean halve(File root, CacheLock lock, long limit) {
    try {
      lock.leave();
      for (int i = 0; i < PAUSES; i++) {
        try (FileLock gate = lock.tryCloseGate()) {
          if (gate != null) {
            CachePruner pruner = new CachePruner(root, lock);
            boolean hasRemoved = pruner.removeItemsPast(Math.min(limit, pruner.size() / 2));
            pruner.removeLeftovers();
            return hasRemoved;
          }
        }
        LockSupport.parkNanos(PAUSE_NANOS);
      }
      return false;
    } catch (IOException | NumberFormatException unwritable) {
      return false;
    } finally {
      lock.reenter();
    }
  }

  /** Negative if it is no number. */
  private static long parseSize(String text) {
    try {
      return Long.parseLong(text.trim());
    } catch (NumberFormatException damaged) {
      return -1;
    }
  }

  /** Hot classes lie under the last archive of a launch, and go with the first, which they name. */
  private static void assignHotClasses(Item archive, Map<String, Item> archives)
      throws IOException {
    for (File folder : children(archive.folder)) {
      String[] words = folder.getName().split("-", -1);
      if (words.length > 1 && words[0].equals("hot")) {
        Item owner = words[1].equals("0") ? archive : archives.get(words[1]);
        if (owner == null) {
          delete(folder);
        } else {
          owner.hotClasses.add(folder);
          owner.bytes += sizeOf(folder);
        }
      }
    }
  }

  private long size() {
    Set<String> jars = new HashSet<>();
    long total = 0;
    for (Item item : items) {
      total += item.bytesBeyond(jars);
    }
    return total;
  }

  private boolean removeItemsPast(long limit) throws IOException {
    Set<String> jars = new HashSet<>();
    long total = 0;
    List<Item> removed = new ArrayList<>();
    for (Item item : items) {
      total += item.isExpired ? 0 : item.bytesBeyond(jars);
      if (!item.isInUse && (item.isExpired || total > limit)) {
        for (File folder : item.hotClasses) {
          delete(folder);
        }
        delete(item.folder);
        removed.add(item);
      }
    }
    return items.removeAll(removed);
  }

  /** A cleaner may have taken the record of an archive that is in use. */
  private boolean knowsAllJars() {
    for (Item item : items) {
      if (item.written == 0) {
        return false;
      }
    }
    return true;
  }

  /** Removes the jars that no archive uses, and unfinished files. */
  private void removeLeftovers() throws IOException {
    Set<String> used = new HashSet<>();
    for (Item item : items) {
      used.addAll(item.jars);
    }
    for (File jar : children(new File(root, "jars"))) {
      if (!used.contains(jar.getName())) {
        delete(jar);
      }
    }
    for (File unfinished : children(new File(root, "tmp"))) {
      delete(unfinished);
    }
  }

  private static File[] children(File folder) {
    File[] children = folder.listFiles();
    return children == null ? new File[0] : children;
  }

  private static long sizeOf(File file) {
    long size = file.isFile() ? file.length() : 0;
    for (File child : children(file)) {
      size += sizeOf(child);
    }
    return size;
  }

  private static void delete(File file) throws IOException {
    if (Files.isDirectory(file.toPath(), LinkOption.NOFOLLOW_LINKS)) {
      for (File child : children(file)) {
        delete(child);
      }
    }
    Files.deleteIfExists(file.toPath());
  }

  /** An archive or a training. */
  private static final class Item implements Comparable<Item> {
    final File folder;
    final List<File> hotClasses = new ArrayList<>();
    List<String> jars = Collections.emptyList();

    /** Without its jars, which others may share. */
    long bytes;

    /** Zero for an archive that lacks its record. */
    long written;

    boolean isInUse;
    boolean isExpired;

    Item(File folder) {
      this.folder = folder;
    }

    void readArchive(CacheLock lock) throws IOException {
      File uses = new File(folder, "uses");
      written = uses.lastModified();
      isInUse = lock.isInUse(Long.parseUnsignedLong(folder.getName(), 16));
      isExpired = !isInUse && System.currentTimeMillis() - written >= KEEP_MILLIS;
      jars = linesOf(uses);
      List<String> size = linesOf(new File(folder, "size"));
      bytes = size.isEmpty() ? -1 : parseSize(size.get(0));
      if (bytes < 0) {
        bytes = sizeOf(new File(folder, "files"));
      }
    }

    private static List<String> linesOf(File file) throws IOException {
      // Any bytes are text in this character set, so damage cannot stop the pruning.
      return file.exists()
          ? Files.readAllLines(file.toPath(), StandardCharsets.ISO_8859_1)
          : Collections.<String>emptyList();
    }

    /** What it takes beside the jars that are counted already, to which it adds its own. */
    long bytesBeyond(Set<String> counted) {
      long total = bytes;
      for (String jar : jars) {
        if (counted.add(jar)) {
          total += Math.max(0, parseSize(jar.substring(jar.indexOf('-') + 1)));
        }
      }
      return total;
    }

    @Override
    public int compareTo(Item other) {
      int byUse = Boolean.compare(other.isInUse, isInUse);
      return byUse != 0 ? byUse : Long.compare(other.written, written);
    }
  }
}
