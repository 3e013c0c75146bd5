package io.pandora.container.model;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import java.util.zip.CRC32;

/**
 * A file of an app or a sar. One that was copied out of an archive has a stamp, and is checked
 * against it: if it is damaged or gone, the launcher writes it again. Where that fails, these
 * methods throw {@link UncheckedIOException}, which no lookup takes for a miss.
 */
public final class StoredFile {
  private static final int BUFFER_BYTES = 1 << 16;

  public final File file;

  /** Its size and CRC. Null for a user's own file, which is taken as it is. */
  public final Long stamp;

  /** Null if the launcher cannot write it again. */
  private final Consumer<File> repair;

  StoredFile(File file, Long stamp, Consumer<File> repair) {
    this.file = file;
    this.stamp = stamp;
    this.repair = repair;
  }

  public static StoredFile unchecked(File file) {
    return new StoredFile(file, null, null);
  }

  public boolean isChecked() {
    return stamp != null;
  }

  public static long crcOf(byte[] bytes) {
    CRC32 crc = new CRC32();
    crc.update(bytes, 0, bytes.length);
    return crc.getValue();
  }

  public byte[] read() throws IOException {
    if (stamp == null) {
      return Streams.read(file);
    }
    byte[] bytes = readIfWhole();
    if (bytes == null) {
      check();
      bytes = readIfWhole();
    }
    if (bytes == null) {
      throw beyondRepair("it keeps changing");
    }
    return bytes;
  }

  private byte[] readIfWhole() {
    try {
      byte[] bytes = Streams.read(file);
      return matches(bytes.length, crcOf(bytes)) ? bytes : null;
    } catch (IOException gone) {
      return null;
    }
  }

  /** Reads the whole file, and has it repaired if need be. */
  public void check() {
    if (stamp == null || isWhole()) {
      return;
    }
    if (repair == null) {
      // Any launch writes what is missing.
      file.delete();
      throw beyondRepair("only a launch can write it");
    }
    try {
      repair.accept(file);
    } catch (UncheckedIOException e) {
      throw beyondRepair(e.getCause().getMessage());
    }
    if (!isWhole()) {
      throw beyondRepair("its archive has changed");
    }
  }

  /** Its size and CRC in one number. A user's own file is read for it. */
  public long stamp() throws IOException {
    return stamp != null ? stamp : stampOfContent();
  }

  private boolean isWhole() {
    try {
      return stamp == stampOfContent();
    } catch (IOException gone) {
      return false;
    }
  }

  private long stampOfContent() throws IOException {
    CRC32 crc = new CRC32();
    long size = 0;
    byte[] buffer = new byte[(int) Math.min(file.length() + 1, BUFFER_BYTES)];
    try (InputStream in = new FileInputStream(file)) {
      for (int count; (count = in.read(buffer)) >= 0; size += count) {
        crc.update(buffer, 0, count);
      }
    }
    return size << Integer.SIZE | crc.getValue();
  }

  private boolean matches(long size, long crc) {
    return stamp == (size << Integer.SIZE | crc);
  }

  /** Also says so on stderr, since libraries swallow a class that is not found. */
  private UncheckedIOException beyondRepair(String why) {
    String message = file + " is damaged or gone, and " + why + ". Start the app again";
    System.err.println("pandora: warning: " + message + ".");
    return new UncheckedIOException(message, new IOException(why));
  }
}
