package io.pandora.launcher;

import java.io.Closeable;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;

/** A file in the cache's tmp/ that is either renamed into place whole or deleted. */
final class CacheDraft implements Closeable {
  final OutputStream out;
  private final File target;
  private final File file;

  CacheDraft(File root, File target) throws IOException {
    this.target = target;
    File tmp = new File(root, "tmp");
    PrivateFolder.createInside(tmp);
    // File.createTempFile would start SecureRandom.
    File candidate;
    do {
      candidate = new File(tmp, Long.toHexString(System.nanoTime()));
    } while (!PrivateFolder.createFile(candidate));
    file = candidate;
    out = new FileOutputStream(file);
  }

  void publish() throws IOException {
    out.close();
    PrivateFolder.createInside(target.getParentFile());
    if (!PrivateFolder.UNIX) {
      publishOnWindows();
    } else if (!file.renameTo(target)) {
      Files.move(file.toPath(), target.toPath(), StandardCopyOption.ATOMIC_MOVE);
    }
  }

  /** An open file cannot be replaced there, but it can be written. Its readers check it. */
  private void publishOnWindows() throws IOException {
    try {
      Files.move(file.toPath(), target.toPath());
    } catch (FileAlreadyExistsException damagedOrRaced) {
      try (FileInputStream in = new FileInputStream(file);
          RandomAccessFile existing = new RandomAccessFile(target, "rw")) {
        byte[] buffer = new byte[1 << 16];
        for (int count; (count = in.read(buffer)) >= 0; ) {
          existing.write(buffer, 0, count);
        }
        if (existing.length() > file.length()) {
          existing.setLength(file.length());
        }
      }
    }
  }

  @Override
  public void close() throws IOException {
    try {
      out.close();
    } finally {
      file.delete();
    }
  }
}
