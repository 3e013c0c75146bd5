package io.pandora.container.startup;

import io.pandora.container.loader.IsolatedLoader;
import io.pandora.container.loader.ModuleClassLoader;
import io.pandora.container.model.StoredFile;
import io.pandora.container.source.Hit;
import io.pandora.container.source.HotClasses;
import io.pandora.container.source.JarSource;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/**
 * Writes {@link HotClasses}, and their order for the {@link Preloader}. It buffers nothing, so a
 * launch may end in any way. Readers check each class, so a cut file, or one that is still growing,
 * does no harm.
 */
public final class Recorder {
  private static final long MAX_BYTES = 256L << 20;

  /** What an app loads after its first ten minutes is no part of its start. */
  private static final long MAX_NANOS = 600_000_000_000L;

  private final long started = System.nanoTime();
  private OutputStream data;
  private OutputStream index;
  private OutputStream order;
  private long offset;

  public Recorder(File folder) {
    try {
      data = create(new File(folder, HotClasses.DATA));
      index = create(new File(folder, HotClasses.INDEX));
      order = create(new File(folder, Preloader.FILE));
    } catch (IOException noRoom) {
      offset = MAX_BYTES;
    }
  }

  /** Only its owner may write to it, whatever the umask. */
  private static OutputStream create(File file) throws IOException {
    OutputStream out = new FileOutputStream(file);
    file.setWritable(false, /* ownerOnly= */ false);
    file.setWritable(true, /* ownerOnly= */ true);
    return out;
  }

  public synchronized void add(IsolatedLoader loader, String name, Hit hit, byte[] bytes) {
    if (hit.source instanceof JarSource
        && offset < MAX_BYTES
        && System.nanoTime() - started < MAX_NANOS) {
      long key = HotClasses.keyOf(hit.name, bytes.length, StoredFile.crcOf(bytes));
      try {
        data.write(bytes);
        index.write(
            ByteBuffer.allocate(HotClasses.RECORD_BYTES).putLong(key).putLong(offset).array());
        offset += bytes.length;
        String plugin =
            loader instanceof ModuleClassLoader ? ((ModuleClassLoader) loader).plugin.name() : "";
        order.write(plugin.concat("\t").concat(name).concat("\n").getBytes(StandardCharsets.UTF_8));
      } catch (IOException noRoom) {
        offset = MAX_BYTES;
      }
    }
  }
}
