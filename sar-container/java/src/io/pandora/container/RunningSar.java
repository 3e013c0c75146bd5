package io.pandora.container;

import io.pandora.api.SarInfo;
import io.pandora.container.model.Descriptor;
import io.pandora.container.model.StoredFile;
import io.pandora.container.model.Tree;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * What the API says of the sar. The digest is of the files themselves, so a patch shows. It is
 * computed here, as launchers of every release must give it. The Rust {@code digest} is the twin.
 */
final class RunningSar implements SarInfo {
  /** The launcher gives these in place of the plugin's file, which is what the digest covers. */
  private static final Pattern IN_PLUGIN_FILE = Pattern.compile("plugins/[^/]*\\.jar\\.plugin/.*");

  private static final Pattern MAC_LITTER = Pattern.compile("__MACOSX|\\.DS_Store|\\._.*");

  private final Tree sar;
  private final String release;
  private final String realPath;
  private String digest;

  private RunningSar(Tree sar, Descriptor descriptor, String realPath, String digest) {
    this.sar = sar;
    this.release = descriptor.text("release", null);
    this.realPath = realPath;
    this.digest = digest;
  }

  static SarInfo of(Tree sar) {
    return new RunningSar(sar, Descriptor.read(sar, "lib/sar.properties"), sar.realPath(), null);
  }

  /** From the note that {@code pandora host} keeps up to date. Null with an older host. */
  static SarInfo ofHost(Tree copy) {
    Descriptor note = Descriptor.read(copy, "lib/running.properties");
    String digest = note.text("digest", null);
    return digest == null ? null : new RunningSar(copy, note, note.text("path", ""), digest);
  }

  @Override
  public Optional<String> release() {
    return Optional.ofNullable(release);
  }

  @Override
  public String realPath() {
    return realPath;
  }

  @Override
  public synchronized String digest() {
    if (digest == null) {
      MessageDigest listing = newSha256();
      lines().values().forEach(line -> listing.update(line.getBytes(StandardCharsets.UTF_8)));
      digest = "sha256:" + hexOf(listing);
    }
    return digest;
  }

  /** What {@code sha256sum} prints, in the order of the names' bytes. */
  private Map<String, String> lines() {
    Map<String, String> lines = new TreeMap<>();
    for (Map.Entry<String, File> file : files().entrySet()) {
      String name = file.getKey();
      String escaped = name.replace("\n", "\\n").replace("\r", "\\r");
      String line = hashOf(file.getValue()) + "  " + escaped + "\n";
      String bytes = new String(name.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
      lines.put(bytes, escaped.equals(name) ? line : "\\" + line);
    }
    return lines;
  }

  private Map<String, File> files() {
    Map<String, File> files = new HashMap<>();
    for (String name : sar.names()) {
      boolean counts = name.startsWith("lib/") || name.startsWith("plugins/");
      if (counts && !IN_PLUGIN_FILE.matcher(name).matches()) {
        StoredFile stored = sar.stored(name);
        stored.check();
        files.put(name, stored.file);
      }
    }
    addFiles("lib/", files);
    addFiles("plugins/", files);
    return files;
  }

  /** Those that the launcher does not give, such as hidden ones. */
  private void addFiles(String prefix, Map<String, File> files) {
    File[] children = new File(sar.sarFolder(), prefix).listFiles();
    for (File child : children == null ? new File[0] : children) {
      if (MAC_LITTER.matcher(child.getName()).matches()) {
        continue;
      }
      if (child.isDirectory()) {
        addFiles(prefix + child.getName() + "/", files);
      } else if (child.isFile()) {
        files.put(prefix + child.getName(), child);
      }
    }
  }

  private static String hashOf(File file) {
    MessageDigest hash = newSha256();
    byte[] buffer = new byte[1 << 16];
    try (InputStream in = new FileInputStream(file)) {
      for (int count; (count = in.read(buffer)) >= 0; ) {
        hash.update(buffer, 0, count);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return hexOf(hash);
  }

  private static String hexOf(MessageDigest hash) {
    return String.format("%064x", new BigInteger(1, hash.digest()));
  }

  private static MessageDigest newSha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java has SHA-256", e);
    }
  }

  @Override
  public String toString() {
    return release == null ? realPath : release + " at " + realPath;
  }
}
