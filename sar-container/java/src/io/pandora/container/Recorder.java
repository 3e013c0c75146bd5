package io.pandora.container;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Watches a training run. It buffers nothing, because Spring ends such a run with a halt. */
final class Recorder implements Runnable {
  private static final int LINK_INTERVAL_MILLIS = 100;

  private final Queue<Class<?>> unlinked = new ConcurrentLinkedQueue<>();
  private final OutputStream data;
  private final OutputStream index;
  private long offset;

  Recorder(String folder) {
    try {
      data = new FileOutputStream(new File(folder, HotClasses.DATA));
      index = new FileOutputStream(new File(folder, HotClasses.INDEX));
    } catch (IOException e) {
      throw new Refusal("cannot record the training: " + e.getMessage());
    }
    Thread linker = new Thread(this::linkUntilExit, "pandora-training");
    linker.setDaemon(true);
    linker.start();
    Runtime.getRuntime().addShutdownHook(new Thread(this));
  }

  void defined(Class<?> type, Hit hit, byte[] original) throws IOException {
    unlinked.add(type);
    // A signed class must be read through its jar, which verifies it.
    if (hit.source instanceof JarSource && hit.signers() == null) {
      long key = HotClasses.keyOf(hit.name, original.length, HotClasses.crcOf(original));
      synchronized (data) {
        data.write(original);
        index.write(
            ByteBuffer.allocate(HotClasses.RECORD_BYTES).putLong(key).putLong(offset).array());
        offset += original.length;
      }
    }
  }

  private void linkUntilExit() {
    try {
      while (true) {
        Thread.sleep(LINK_INTERVAL_MILLIS);
        run();
      }
    } catch (InterruptedException e) {
      // The shutdown hook does the rest.
    }
  }

  /** Java 17 archives only linked classes. Reflection links one, and does not initialise it. */
  @Override
  public void run() {
    for (Class<?> type; (type = unlinked.poll()) != null; ) {
      try {
        Objects.requireNonNull(type.getConstructors());
      } catch (LinkageError | SecurityException ignored) {
        // It needs an optional dependency, and stays out of the archive.
      }
    }
  }
}
