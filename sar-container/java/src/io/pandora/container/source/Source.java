package io.pandora.container.source;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLStreamHandler;
import java.nio.charset.StandardCharsets;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.Permissions;
import java.security.ProtectionDomain;
import java.util.Set;
import java.util.jar.Manifest;

/**
 * A jar or a class folder. It opens on first use and stays open as long as its loader is in use.
 */
public abstract class Source {
  private static final String UNSAFE_IN_URL = "=;?#<>%\"{}|\\^[]` ";

  /** Its name under lib/. */
  public final String name;

  public final File file;

  private ClassLoader owner;

  private volatile ProtectionDomain unsignedDomain;

  /** Null for the JDK's own. It is set before any lookup. */
  URLStreamHandler codeSourceHandler;

  Source(String name, File file) {
    this.name = name;
    this.file = file;
  }

  /** Called once, before any lookup. {@code store} may be null. */
  void assignTo(ClassLoader loader, HotClasses store) {
    owner = loader;
  }

  /** The loader that defines this source's classes. */
  public final ClassLoader owner() {
    return owner;
  }

  /** Its name without the numbered folder that it may lie in. */
  public final String fileName() {
    return name.substring(name.lastIndexOf('/') + 1);
  }

  /** Returns null if there is no such entry. */
  public abstract Hit find(String entry);

  abstract boolean holdsPackage(String folder);

  /** The folders that hold classes. */
  public abstract Set<String> packages() throws IOException;

  /** A number that changes with any class, and with the manifest. */
  public abstract long contentStamp() throws IOException;

  /** Whether the JVM, with this on its class path, would read the same classes and no others. */
  public abstract boolean fitsJvmClassPath() throws IOException;

  /** Null if there is none. */
  public abstract Manifest manifest() throws IOException;

  /** The code source, spelled as a class path would spell it. */
  public abstract URL url();

  /** {@code loader} is the owner or null, and the same in each call. */
  public final ProtectionDomain domain(CodeSigner[] signers, ClassLoader loader) {
    if (signers == null && unsignedDomain != null) {
      return unsignedDomain;
    }
    ProtectionDomain domain =
        new ProtectionDomain(
            new CodeSource(codeSource(), signers), new Permissions(), loader, null);
    if (signers == null) {
      unsignedDomain = domain;
    }
    return domain;
  }

  private URL codeSource() {
    return codeSourceHandler == null ? url() : withHandler(url(), codeSourceHandler);
  }

  static URL withHandler(URL plain, URLStreamHandler handler) {
    try {
      return new URL(plain.getProtocol(), "", -1, plain.getFile(), handler);
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
  }

  final String encodedPath() {
    String path = file.getAbsolutePath().replace(File.separatorChar, '/');
    // In a jar: URL, the first "!/" ends the file's path.
    return encode(path.startsWith("/") ? path : "/" + path).replace("!/", "%21/");
  }

  static String encode(String path) {
    StringBuilder encoded = new StringBuilder();
    for (byte b : path.getBytes(StandardCharsets.UTF_8)) {
      if (b < ' ' || b == Byte.MAX_VALUE || UNSAFE_IN_URL.indexOf(b) >= 0) {
        encoded.append('%').append(Integer.toHexString(0x100 | (b & 0xff)), 1, 3);
      } else {
        encoded.append((char) b);
      }
    }
    return encoded.toString();
  }

  public static URL toUrl(String protocol, String path) {
    try {
      return new URL(protocol, "", path);
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
  }
}
