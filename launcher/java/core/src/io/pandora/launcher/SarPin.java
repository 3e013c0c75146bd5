package io.pandora.launcher;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.ZipEntry;

/**
 * The digest that the user has pinned a launch to. It is checked here, before any code of the sar
 * runs. Only a pinned launch loads this class. The Rust module {@code digest} is the twin.
 */
final class SarPin {
  private static final String[] FOLDERS = {"lib/", "plugins/"};

  private static final int MAX_ENTRIES = 100_000;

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
    // From Java 24 on, the first hash reads the JDK's security settings through a channel.
    NetworkLibrary.prepareChannelsWithoutIt();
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
    check(
        archive.isSar ? archive.label : "no sar is named, and the one inside " + archive.label,
        listing);
  }

  /** {@code read} is what the launch has taken from the folder. */
  void checkFolder(File folder, Tree read) throws Refusal {
    Listing listing = new Listing();
    Set<File> hashed = new HashSet<>();
    try {
      for (String name : FOLDERS) {
        Path top = new File(folder, name).toPath();
        for (Path file : Files.exists(top) ? filesUnder(top) : Collections.<Path>emptyList()) {
          // A URI has the name's bytes, which a string loses unless the locale is UTF-8.
          listing.add(name + top.toUri().relativize(file.toUri()).getPath(), hashOf(open(file)));
          hashed.add(file.toFile());
        }
      }
      for (Map.Entry<String, File> file : read.files.entrySet()) {
        // The launch cannot open a file whose name the locale has spoilt.
        if (!hashed.contains(file.getValue()) && PrivateFolder.canSpell(file.getKey())) {
          listing.add(file.getKey(), hashOf(file.getValue()));
        }
      }
    } catch (FileSystemLoopException e) {
      throw new Refusal(e.getFile() + " is a link to a folder above it.\nRemove that link.");
    } catch (IOException e) {
      throw new Refusal("cannot check the digest of " + read.origin + ": " + e.getMessage());
    }
    check(read.origin, listing);
  }

  /** A channel would load the {@link NetworkLibrary}, so it serves only where a file will not. */
  private static InputStream open(Path path) throws IOException {
    File file = path.toFile();
    boolean isSpelt = PrivateFolder.canSpell(file.getPath()) && file.toPath().equals(path);
    return isSpelt ? new FileInputStream(file) : Files.newInputStream(path);
  }

  private static List<Path> filesUnder(Path top) throws IOException {
    List<Path> files = new ArrayList<>();
    Files.walkFileTree(
        top,
        EnumSet.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<Path>() {
          private int entries;

          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes unused)
              throws IOException {
            return counts(folder) ? FileVisitResult.CONTINUE : FileVisitResult.SKIP_SUBTREE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes kind) throws IOException {
            if (counts(file) && kind.isRegularFile()) {
              files.add(file);
            }
            return FileVisitResult.CONTINUE;
          }

          /** Links with no loop can still multiply a few folders into billions. */
          private boolean counts(Path entry) throws IOException {
            if (++entries > MAX_ENTRIES) {
              throw new IOException(top + " has over " + MAX_ENTRIES + " files and folders");
            }
            return !Archive.isLitter(entry.getFileName().toString());
          }
        });
    return files;
  }

  private void check(String sar, Listing listing) throws Refusal {
    String actual = listing.digest();
    if (!actual.equals(digest)) {
      throw new Refusal(
          String.format(
              "%s has the digest %s,\nbut %s pins %s.\nUse the pinned sar, or change the pin."
                  + " `pandora verify` names any patched file.",
              sar, actual, setting, digest));
    }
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
    return hashOf(new FileInputStream(file));
  }

  private static String hashOf(InputStream content) throws IOException {
    Sha256 hash = new Sha256();
    byte[] buffer = new byte[1 << 16];
    try (InputStream in = content) {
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
