package io.pandora.container.source;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/**
 * Resources of which only a part may cross a boundary. Their URLs read as the usual {@code
 * jar:file:} ones; each carries its own handler, and none is registered with the JVM.
 */
public final class FilteredHits {
  private FilteredHits() {}

  public static List<String> lines(Hit file) {
    try {
      return Arrays.asList(new String(file.bytes(), StandardCharsets.UTF_8).split("\r\n?|\n"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The file with only these lines. */
  public static Hit text(Hit file, List<String> lines) {
    byte[] content = (String.join("\n", lines) + "\n").getBytes(StandardCharsets.UTF_8);
    return new Filtered(file) {
      @Override
      public InputStream open() {
        return new ByteArrayInputStream(content);
      }

      @Override
      URLConnection connect(URL plain) {
        return new URLConnection(plain) {
          @Override
          public void connect() {}

          @Override
          public InputStream getInputStream() {
            return open();
          }
        };
      }
    };
  }

  /** The jar's root, which has no entry, as a {@link #folder}. */
  static Hit root(JarSource jar, Exports exports) {
    Hit whole =
        new Hit(jar, "") {
          @Override
          URL makeUrl() {
            return Source.toUrl("jar", jar.url() + "!/");
          }

          @Override
          public InputStream open() {
            return new ByteArrayInputStream(new byte[0]);
          }
        };
    return folder(whole, exports);
  }

  /** A folder whose jar lists only exports, since scanners go on to load all that they list. */
  static Hit folder(Hit folder, Exports exports) {
    JarSource jar = (JarSource) folder.source;
    return new Filtered(folder) {
      @Override
      public InputStream open() throws IOException {
        return folder.open();
      }

      /** A scanner may go from a folder that it knows to one below. */
      @Override
      boolean standsFor(URL url, URL own) {
        return super.standsFor(url, own)
            || (url.getFile().startsWith(own.getFile()) && url.getFile().endsWith("/"));
      }

      @Override
      URLConnection connect(URL plain) throws IOException {
        URLConnection connection =
            new JarURLConnection(plain) {
              @Override
              public void connect() {}

              @Override
              public InputStream getInputStream() throws IOException {
                return open();
              }

              @Override
              public JarFile getJarFile() throws IOException {
                return new ExportedEntries(jar, exports);
              }

              /** Java 8 fails for the root, which has no entry. */
              @Override
              public JarEntry getJarEntry() throws IOException {
                return getEntryName() == null ? null : super.getJarEntry();
              }
            };
        // Tells the caller that the jar is its to close.
        connection.setUseCaches(false);
        return connection;
      }
    };
  }

  private abstract static class Filtered extends Hit {
    private final Hit whole;

    Filtered(Hit whole) {
      super(whole.source, whole.name);
      this.whole = whole;
    }

    abstract URLConnection connect(URL plain) throws IOException;

    boolean standsFor(URL url, URL own) {
      return url.getFile().equals(own.getFile());
    }

    @Override
    final void checkFile() {
      whole.checkFile();
    }

    @Override
    final URL makeUrl() {
      URL plain = whole.url();
      URLStreamHandler handler =
          new URLStreamHandler() {
            @Override
            protected URLConnection openConnection(URL url) throws IOException {
              // A URL made relative to this one inherits the handler.
              URL asked = new URL(url.toString());
              return standsFor(url, plain) ? connect(asked) : asked.openConnection();
            }
          };
      return Source.withHandler(plain, handler);
    }
  }

  private static final class ExportedEntries extends JarFile {
    private final JarSource jar;
    private final Exports exports;

    ExportedEntries(JarSource jar, Exports exports) throws IOException {
      super(jar.file);
      this.jar = jar;
      this.exports = exports;
    }

    private List<JarEntry> exported() {
      List<JarEntry> entries = Collections.list(super.entries());
      entries.removeIf(entry -> !entry.isDirectory() && !exports.covers(jar, entry.getName()));
      return entries;
    }

    @Override
    public Enumeration<JarEntry> entries() {
      return Collections.enumeration(exported());
    }

    @Override
    public Stream<JarEntry> stream() {
      return exported().stream();
    }
  }
}
