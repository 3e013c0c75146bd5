package io.pandora.launcher;

import java.io.File;
import java.net.MalformedURLException;
import java.net.URL;
import java.nio.charset.StandardCharsets;

/** Spells a class path entry as the JVM's loader does, because the container compares the text. */
final class ClassPathUrls {
  private static final String UNSAFE_IN_URL = "=;?#<>%\"{}|\\^[]` ";

  private ClassPathUrls() {}

  static URL of(File file) throws MalformedURLException {
    String path = file.getPath().replace(File.separatorChar, '/');
    StringBuilder encoded = new StringBuilder(path.startsWith("/") ? "" : "/");
    for (byte b : path.getBytes(StandardCharsets.UTF_8)) {
      if (b < ' ' || b == Byte.MAX_VALUE || UNSAFE_IN_URL.indexOf(b) >= 0) {
        encoded.append('%').append(Integer.toHexString(0x100 | (b & 0xff)), 1, 3);
      } else {
        encoded.append((char) b);
      }
    }
    return new URL("file", "", encoded + (file.isDirectory() && !path.endsWith("/") ? "/" : ""));
  }
}
