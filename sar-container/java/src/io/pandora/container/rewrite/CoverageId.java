package io.pandora.container.rewrite;

/**
 * JaCoCo knows a class by the CRC-64 of its bytes, and would find no class file for a rewritten
 * one. A CRC is linear, so eight spare bytes can give the rewritten class the id of its original.
 * The probes are the same in both, since only the targets of calls differ.
 */
final class CoverageId {
  private static final long POLYNOMIAL = 0xd800000000000000L;

  /** JaCoCo takes the checksum of a class for Java 9 as if it were for Java 8. */
  private static final int VERSION_BYTE = 7;

  private static final byte JAVA_9 = 53;

  private CoverageId() {}

  /** The eight bytes at {@code spare} must be zero, and mean nothing to the JVM. */
  static void copy(byte[] original, byte[] rewritten, int spare) {
    long difference = of(original) ^ of(rewritten);
    for (int bits = Byte.SIZE * (rewritten.length - spare); bits > 0; bits--) {
      difference = difference < 0 ? (difference ^ POLYNOMIAL) << 1 | 1 : difference << 1;
    }
    for (int i = 0; i < Long.BYTES; i++) {
      rewritten[spare + i] = (byte) (difference >>> (Byte.SIZE * i));
    }
  }

  private static long of(byte[] bytes) {
    long sum = 0;
    for (int at = 0; at < bytes.length; at++) {
      sum ^= (at == VERSION_BYTE && bytes[at] == JAVA_9 ? JAVA_9 - 1 : bytes[at]) & 0xff;
      for (int bit = 0; bit < Byte.SIZE; bit++) {
        sum = (sum & 1) == 1 ? (sum >>> 1) ^ POLYNOMIAL : sum >>> 1;
      }
    }
    return sum;
  }
}
