package io.pandora.launcher;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;

/**
 * The digest that the user has pinned a launch to. It is checked here, before any code of the sar
 * runs. Only a pinned launch loads this class. The Rust module {@code digest} is the twin.
 */
final class SarPin {
  private static final String[] FOLDERS = {"lib/", "plugins/"};

  private final String digest;
  private final String setting;

  /** {@code setting} is where the user wrote it. */
  SarPin(String text, String setting) throws Refusal {
    this.digest = text.trim().toLowerCase(Locale.ROOT);
    this.setting = setting;
    if (!digest.matches("sha256:[0-9a-f]{64}")) {
      String fix = "Write sha256:HEX, as `pandora verify` prints it.";
      throw new Refusal(setting + " is \"" + text + "\", which is no digest.\n" + fix);
    }
  }

  Refusal lacksSar() {
    return new Refusal(setting + " pins a sar, but none is named.\nName one, or remove the pin.");
  }

  /** Checks the sar whose names start with {@code prefix} in the archive. */
  void checkZip(Archive archive, String prefix) throws Refusal, IOException {
    Listing listing = new Listing();
    for (Map.Entry<String, ZipEntry> each : archive.entries.entrySet()) {
      String name = each.getKey();
      for (String folder : FOLDERS) {
        if (name.startsWith(prefix + folder) && !name.endsWith("/")) {
          listing.add(name.substring(prefix.length()), hashOf(archive, each.getValue()));
        }
      }
    }
    check(archive.label, listing);
  }

  /** {@code read} is what the launch has taken from the folder. */
  void checkFolder(File folder, Tree read) throws Refusal {
    Map<String, File> files = new TreeMap<>(read.files);
    Listing listing = new Listing();
    try {
      for (String name : FOLDERS) {
        addFiles(name, new File(folder, name), files);
      }
      for (Map.Entry<String, File> file : files.entrySet()) {
        listing.add(file.getKey(), hashOf(file.getValue()));
      }
    } catch (IOException e) {
      throw new Refusal("cannot check the digest of " + read.origin + ": " + e.getMessage());
    }
    check(read.origin, listing);
  }

  private static void addFiles(String prefix, File folder, Map<String, File> files) {
    File[] children = folder.listFiles();
    for (File child : children == null ? new File[0] : children) {
      String name = child.getName();
      if (Archive.isLitter(name)) {
        continue;
      }
      if (child.isDirectory()) {
        addFiles(prefix + name + "/", child, files);
      } else if (child.isFile()) {
        files.put(prefix + name, child);
      }
    }
  }

  private void check(String sar, Listing listing) throws Refusal {
    String actual = listing.digest();
    if (!actual.equals(digest)) {
      throw new Refusal(
          String.format(
              "%s has the digest %s, but %s pins %s.\nUse the pinned sar, or change the pin."
                  + " `pandora verify` names any patched file.",
              sar, actual, setting, digest));
    }
  }

  /** Whether a cached copy is the entry. Other content may have the same size and CRC. */
  static boolean isSame(Archive archive, ZipEntry entry, File copy) throws Refusal, IOException {
    return hashOf(archive, entry).equals(hashOf(copy));
  }

  private static String hashOf(Archive archive, ZipEntry entry) throws Refusal, IOException {
    Sha256 hash = new Sha256();
    archive.copy(entry, hash);
    return hash.finish();
  }

  private static String hashOf(File file) throws IOException {
    // Opening a pipe would wait for a writer.
    if (!file.isFile()) {
      throw new IOException(file + " is no regular file");
    }
    Sha256 hash = new Sha256();
    byte[] buffer = new byte[1 << 16];
    try (InputStream in = new FileInputStream(file)) {
      for (int count; (count = in.read(buffer)) >= 0; ) {
        hash.write(buffer, 0, count);
      }
    }
    return hash.finish();
  }

  /** The lines that {@code sha256sum} prints, in the order of the names' bytes. */
  private static final class Listing {
    private final Map<String, String> lines = new TreeMap<>();

    void add(String name, String hash) {
      String escaped = name.replace("\n", "\\n").replace("\r", "\\r");
      String bytes = new String(name.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
      lines.put(bytes, (escaped.equals(name) ? "" : "\\") + hash + "  " + escaped + "\n");
    }

    String digest() {
      byte[] text = String.join("", lines.values()).getBytes(StandardCharsets.UTF_8);
      Sha256 hash = new Sha256();
      hash.write(text, 0, text.length);
      return "sha256:" + hash.finish();
    }
  }

  private static final class Sha256 extends OutputStream {
    private final MessageDigest digest;

    Sha256() {
      try {
        digest = MessageDigest.getInstance("SHA-256");
      } catch (NoSuchAlgorithmException e) {
        throw new IllegalStateException("every Java has SHA-256", e);
      }
    }

    @Override
    public void write(int oneByte) {
      digest.update((byte) oneByte);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      digest.update(bytes, offset, length);
    }

    String finish() {
      return String.format("%064x", new BigInteger(1, digest.digest()));
    }
  }
}
