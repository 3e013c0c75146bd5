package io.pandora.launcher;

/** Memory that the host keeps back, so that it can still stop an app that has filled the heap. */
final class HeapReserve {
  private static final int MAX_BYTES = 4 << 20;
  private static final int SHARE_OF_HEAP = 16;

  private static volatile byte[] reserve;

  private HeapReserve() {}

  static void take() {
    try {
      if (reserve == null) {
        long share = Runtime.getRuntime().maxMemory() / SHARE_OF_HEAP;
        reserve = new byte[(int) Math.min(MAX_BYTES, share)];
      }
    } catch (OutOfMemoryError stillFull) {
      // The host goes on without it, for as long as it can.
    }
  }

  static void release() {
    reserve = null;
  }
}
