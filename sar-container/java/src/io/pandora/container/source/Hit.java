package io.pandora.container.source;

import io.pandora.container.model.Streams;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.security.CodeSigner;

/** An entry that was found in a source. */
public abstract class Hit {
  public final Source source;
  public final String name;

  Hit(Source source, String name) {
    this.source = source;
    this.name = name;
  }

  /** Made on first use. Two threads may each make an equal one. */
  private volatile URL url;

  /** What the last stream was read from, until the next garbage collection. */
  private volatile WeakReference<byte[]> lastRead;

  /** The file that it names has just been checked. */
  public final URL url() {
    checkFile();
    URL known = url;
    if (known == null) {
      known = makeUrl();
      url = known;
    }
    return known;
  }

  abstract URL makeUrl();

  /** Has a cached file repaired, before the JDK reads it through the URL. */
  void checkFile() {}

  /** For a small resource that never changes. */
  final InputStream openInMemory() throws IOException {
    WeakReference<byte[]> last = lastRead;
    byte[] bytes = last == null ? null : last.get();
    if (bytes == null) {
      bytes = bytes();
      lastRead = new WeakReference<>(bytes);
    }
    return new ByteArrayInputStream(bytes);
  }

  public abstract InputStream open() throws IOException;

  public byte[] bytes() throws IOException {
    return Streams.read(open(), 0);
  }

  /** Known only after the bytes have been read. */
  public CodeSigner[] signers() {
    return null;
  }
}
