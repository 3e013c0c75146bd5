package io.pandora.api;

import java.util.Optional;

/** The sar that the JVM runs on. The container implements this; later releases may add methods. */
public interface SarInfo {
  /** Returns the name that its build gave it, if any. */
  Optional<String> release();

  /**
   * Returns {@code sha256:HEX}, as {@code pandora verify} prints it. The first call reads all of
   * the sar's files, and throws {@code UncheckedIOException} if it cannot.
   */
  String digest();

  /** Returns where the zip, the folder or the app's jar lay at the start, behind any symlink. */
  String realPath();
}
