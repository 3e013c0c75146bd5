package io.pandora.launcher;

import java.io.Closeable;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;

/**
 * An open zip, with entry names cleaned of what zip tools add and checked against the limits. The
 * Rust module {@code archive} applies the same rules, so that both compute the same cache key.
 */
final class Archive implements Closeable {
  private static final int MAX_ENTRIES = 1_000_000;
  private static final long MAX_ENTRY_BYTES = 1L << 30;
  private static final long MAX_TOTAL_BYTES = 8L << 30;

  /** The archive, as messages name it. */
  final String label;

  /** The entries to unpack. A folder's name ends in a slash. */
  final Map<String, ZipEntry> entries = new LinkedHashMap<>();

  private final File file;
  private final JarFile zip;
  boolean isSar;

  /** The sentence that ends each refusal. */
  private final String fix;

  private Archive(File file, String label, String fix) throws Refusal {
    this.file = file;
    this.label = label;
    this.fix = fix;
    // Opening a pipe would wait for a writer.
    if (!file.isFile()) {
      throw damaged("it is no regular file");
    }
    try {
      this.zip = new JarFile(file, false);
    } catch (IOException e) {
      throw damaged(e.getMessage());
    }
  }

  static Archive openWhole(File file, String fix) throws Refusal {
    Archive archive = new Archive(file, file.getPath(), fix);
    archive.list(archive.entries);
    return archive;
  }

  /** Opens an app's jar or a Maven artifact. Its root is on the class path, and is left out. */
  static Archive openApp(File file, String fix) throws Refusal {
    Archive archive = openWhole(file, fix);
    for (Iterator<String> names = archive.entries.keySet().iterator(); names.hasNext(); ) {
      String name = names.next();
      if (!name.startsWith("PANDORA-INF/") && !name.startsWith("BOOT-INF/")) {
        names.remove();
      }
    }
    return archive;
  }

  /** Opens a sar or a plugin file. Its root is the folder that holds the shallowest lib/. */
  static Archive openSar(File file, String label, String fix) throws Refusal {
    Archive archive = new Archive(file, label, fix);
    archive.isSar = true;
    Map<String, ZipEntry> all = new LinkedHashMap<>();
    archive.list(all);
    String root = null;
    for (String name : all.keySet()) {
      int lib = ("/" + name).indexOf("/lib/");
      if (lib < 0 || (root != null && lib > root.length())) {
        continue;
      }
      // At equal depth, take the first by name, whatever the zip's order.
      String above = name.substring(0, lib);
      if (root == null || lib < root.length() || above.compareTo(root) < 0) {
        root = above;
      }
    }
    if (root == null) {
      // A zip that has lost its end reads as the last jar in it.
      throw new Refusal(
          label + " has no lib/ folder, so it is no sar or plugin, or it is cut short. " + fix);
    }
    for (Map.Entry<String, ZipEntry> entry : all.entrySet()) {
      if (entry.getKey().startsWith(root) && !entry.getKey().endsWith("/")) {
        archive.entries.put(entry.getKey().substring(root.length()), entry.getValue());
      }
    }
    return archive;
  }

  /** Opens what lies at this archive's path now. */
  Archive reopen() throws Refusal {
    return isSar ? openSar(file, label, fix) : openApp(file, fix);
  }

  private void list(Map<String, ZipEntry> all) throws Refusal {
    if (zip.size() > MAX_ENTRIES) {
      throw new Refusal(label + " is past the limit of " + MAX_ENTRIES + " entries. " + fix);
    }
    long total = 0;
    try {
      for (Enumeration<JarEntry> each = zip.entries(); each.hasMoreElements(); ) {
        ZipEntry entry = each.nextElement();
        long size = entry.getSize();
        total += size;
        if (size < 0 || size > MAX_ENTRY_BYTES || total > MAX_TOTAL_BYTES) {
          String limit = " is past the limit of 1 GiB for an entry and 8 GiB in all. ";
          throw new Refusal(label + ": " + entry.getName() + limit + fix);
        }
        String name = clean(entry.getName());
        if (name != null && all.put(name, entry) != null && !name.endsWith("/")) {
          throw damaged("it holds " + name + " twice");
        }
      }
    } catch (IllegalArgumentException e) {
      throw damaged("an entry's name is not UTF-8");
    }
  }

  /** A quick test that nearly every name passes: splitting thousands is slow in a cold JVM. */
  private static boolean isSurelyClean(String name) {
    byte previous = '/';
    for (byte b : name.getBytes(StandardCharsets.UTF_8)) {
      if (b == '\\' || b == 0 || (previous == '/' && (b == '/' || b == '.' || b == '_'))) {
        return false;
      }
      previous = b;
    }
    return !name.isEmpty();
  }

  /** Whether a Mac has left a file or folder of this name. */
  static boolean isLitter(String name) {
    return name.equals("__MACOSX") || name.equals(".DS_Store") || name.startsWith("._");
  }

  /** Returns null for an entry that only a zip tool cares about. */
  private String clean(String raw) throws Refusal {
    if (isSurelyClean(raw)) {
      return raw;
    }
    String name = raw.replace('\\', '/');
    StringBuilder clean = new StringBuilder();
    for (String part : name.split("/", -1)) {
      if (part.equals("..") || name.startsWith("/") || part.indexOf('\0') >= 0) {
        throw damaged("the entry " + raw + " points outside its folder");
      }
      if (isLitter(part)) {
        return null;
      }
      if (!part.isEmpty() && !part.equals(".")) {
        clean.append(part).append('/');
      }
    }
    if (clean.length() == 0) {
      return null;
    }
    return name.endsWith("/") ? clean.toString() : clean.substring(0, clean.length() - 1);
  }

  /**
   * A hash of every name, size and CRC: FNV-1a per entry, mixed and summed. A digest would load the
   * security providers, which costs more than the rest of a warm launch.
   */
  long key() {
    long prime = 0x100000001b3L;
    long sum = 0;
    for (Map.Entry<String, ZipEntry> entry : entries.entrySet()) {
      long hash = 0xcbf29ce484222325L;
      for (byte b : entry.getKey().getBytes(StandardCharsets.UTF_8)) {
        hash = (hash ^ (b & 0xff)) * prime;
      }
      hash = (hash ^ stampOf(entry.getValue())) * prime;
      hash = (hash ^ (hash >>> 32)) * 0x9e3779b97f4a7c15L;
      sum += hash ^ (hash >>> 29);
    }
    return sum;
  }

  /** The size and the CRC in one number, by which the container's index knows a jar. */
  static long stampOf(ZipEntry entry) {
    return entry.getSize() << 32 | entry.getCrc();
  }

  Attributes mainAttributes() throws Refusal {
    try {
      Manifest manifest = zip.getManifest();
      return manifest == null ? new Attributes() : manifest.getMainAttributes();
    } catch (IOException e) {
      throw damaged(e.getMessage());
    }
  }

  String manifestValue(String name) throws Refusal {
    String value = mainAttributes().getValue(name);
    return value == null ? null : value.trim();
  }

  /** Copies an entry and checks it. An IOException is the fault of {@code out}. */
  void copy(ZipEntry entry, OutputStream out) throws Refusal, IOException {
    CRC32 crc = new CRC32();
    byte[] buffer = new byte[(int) Math.min(entry.getSize() + 1, 1 << 18)];
    long left = entry.getSize();
    try (InputStream in = zip.getInputStream(entry)) {
      for (int count; left >= 0 && (count = in.read(buffer)) >= 0; left -= count) {
        crc.update(buffer, 0, count);
        out.write(buffer, 0, count);
      }
    } catch (ZipException | EOFException e) {
      throw damaged(entry.getName() + ": " + e.getMessage());
    }
    if (left != 0 || crc.getValue() != entry.getCrc()) {
      throw damaged(entry.getName() + " does not match its size and checksum");
    }
  }

  /** Whether the file has the entry's content. The size and the CRC alone can be forged. */
  boolean isSame(ZipEntry entry, File copy) throws IOException {
    byte[] ours = new byte[(int) Math.min(entry.getSize(), 1 << 16)];
    byte[] theirs = new byte[ours.length];
    try (DataInputStream original = new DataInputStream(zip.getInputStream(entry));
        DataInputStream other = new DataInputStream(new FileInputStream(copy))) {
      for (long left = entry.getSize(); left > 0; left -= ours.length) {
        int count = (int) Math.min(left, ours.length);
        original.readFully(ours, 0, count);
        other.readFully(theirs, 0, count);
        if (!Arrays.equals(ours, theirs)) {
          return false;
        }
      }
      return other.read() < 0;
    } catch (EOFException cutMeanwhile) {
      return false;
    }
  }

  /** Whether the stream has the entry's checksum. It is read to its end, and closed. */
  static boolean matches(ZipEntry entry, InputStream content) throws IOException {
    CRC32 crc = new CRC32();
    byte[] buffer = new byte[(int) Math.min(entry.getSize() + 1, 1 << 16)];
    try (InputStream in = content) {
      for (int count; (count = in.read(buffer)) >= 0; ) {
        crc.update(buffer, 0, count);
      }
    }
    return crc.getValue() == entry.getCrc();
  }

  Refusal damaged(String detail) {
    String ifCut = isSar ? "If it is the right file, copy or download it again.\n" : "";
    return new Refusal(label + " is damaged or is not a zip (" + detail + ").\n" + ifCut + fix);
  }

  @Override
  public void close() throws IOException {
    entries.clear();
    zip.close();
  }
}
