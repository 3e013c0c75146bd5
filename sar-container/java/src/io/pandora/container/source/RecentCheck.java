package io.pandora.container.source;

/**
 * Lets a check of a file in the cache hold for a millisecond. A file can be damaged just after any
 * check, so that loses nothing, and a loop of lookups then makes few calls to the file system.
 */
final class RecentCheck {
  private static final long NANOS = 1_000_000;

  private volatile long madeAt = System.nanoTime() - NANOS;

  boolean holds() {
    return System.nanoTime() - madeAt < NANOS;
  }

  void renew() {
    madeAt = System.nanoTime();
  }
}
