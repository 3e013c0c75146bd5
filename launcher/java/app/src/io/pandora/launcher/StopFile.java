package io.pandora.launcher;

import java.io.File;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Ends a training run when a file appears, on Windows, which has no signal for one process. */
final class StopFile implements Runnable {
  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(50);
  private static final int STATUS_AFTER_SIGTERM = 143;

  private final File file;

  private StopFile(File file) {
    this.file = file;
  }

  static void watch(File file) {
    Thread thread = new Thread(new StopFile(file), "pandora-stop");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void run() {
    while (!file.delete()) {
      LockSupport.parkNanos(POLL_NANOS);
    }
    System.exit(STATUS_AFTER_SIGTERM);
  }
}
