package io.pandora.container.source;

import io.pandora.container.model.Java9;
import io.pandora.container.model.Names;
import io.pandora.container.model.Platform;
import io.pandora.container.model.StoredFile;
import io.pandora.container.model.Streams;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.security.CodeSigner;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/**
 * A jar, read by the JDK's {@code JarFile} so that signatures and versions work as usual.
 *
 * <p>One from an archive is checked whole before it is opened, which also covers its directory and
 * what others read through its URLs. Each entry that is read here is checked again, since the jar
 * may stay open for months.
 */
public final class JarSource extends Source {
  /** A larger resource is streamed. */
  private static final int MAX_BYTES_READ_AT_ONCE = 1 << 18;

  public final JarIndex index;
  private final StoredFile stored;
  private volatile JarFile jar;
  private volatile URL url;
  private boolean isClosed;

  /** Whether the jar was shipped with a wrong CRC for some entry, which the JDK ignores. */
  private volatile boolean hasWrongCrcs;

  private HotClasses hotClasses;

  /** Made on first use, which most jars never have. */
  private volatile RecentCheck presence;

  JarSource(String name, StoredFile stored, JarIndex index) {
    super(name, stored.file);
    this.stored = stored;
    this.index = index;
  }

  @Override
  void assignTo(ClassLoader loader, HotClasses store) {
    super.assignTo(loader, store);
    hotClasses = store;
  }

  private JarFile jar() {
    JarFile open = jar;
    try {
      if (open != null) {
        return open;
      }
      return Pinning.isNeeded() ? Pinning.run(() -> openInPlaceOf(null)) : openInPlaceOf(null);
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read " + file + ", a jar of " + owner(), e);
    }
  }

  /** {@code damaged} is null at first. Other threads may still read it, so it is left open. */
  private synchronized JarFile openInPlaceOf(JarFile damaged) throws IOException {
    if (isClosed) {
      throw new IOException("it is undeployed");
    }
    if (jar == damaged) {
      stored.check();
      JarFile opened = Platform.JAVA > 8 ? Java9.openMultiRelease(file) : new JarFile(file);
      // The first lookup reads the manifest under the jar's lock, which needs this thread's pin.
      opened.getEntry(JarFile.MANIFEST_NAME);
      jar = opened;
    }
    return jar;
  }

  /** Only a host closes jars. Returns whether this one was ever opened. */
  public synchronized boolean close() throws IOException {
    isClosed = true;
    try (JarFile open = jar) {
      jar = null;
      return open != null;
    }
  }

  /** Errs towards yes: a signed jar has sections in its manifest, and few others do. */
  private boolean isSigned() throws IOException {
    Manifest manifest = manifest();
    return manifest != null && !manifest.getEntries().isEmpty();
  }

  public List<String> entryNames() {
    List<String> names = new ArrayList<>();
    for (JarEntry entry : Collections.list(jar().entries())) {
      names.add(entry.getName());
    }
    return names;
  }

  /** The classes of one package, as the running JDK sees them. */
  public Set<String> classesIn(String folder) {
    Set<String> classes = new TreeSet<>();
    for (String entry : entryNames()) {
      String plain = JarIndex.unversioned(entry);
      if (Names.isPlainClass(plain)
          && !plain.endsWith("package-info.class")
          && Names.folderOf(plain).equals(folder)
          && find(plain) != null) {
        classes.add(plain);
      }
    }
    return classes;
  }

  @Override
  public Hit find(String name) {
    JarEntry entry = Pinning.isNeeded() ? pinnedEntry(name) : jar().getJarEntry(name);
    return entry == null ? null : new JarHit(name, entry);
  }

  private JarEntry pinnedEntry(String name) {
    try {
      return Pinning.run(() -> jar().getJarEntry(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  boolean holdsPackage(String folder) {
    return index.packages().contains(folder);
  }

  @Override
  public Set<String> packages() {
    return index.packages();
  }

  @Override
  public long contentStamp() throws IOException {
    return stored.stamp();
  }

  /** HotSpot does not decode a name in a manifest. Folder 0 has the jars of {@code pandora.lib}. */
  @Override
  public boolean fitsJvmClassPath() throws IOException {
    Manifest manifest = manifest();
    String more = manifest == null ? null : manifest.getMainAttributes().getValue("Class-Path");
    for (String entry : more == null ? new String[0] : more.trim().split(" +", -1)) {
      if (!entry.isEmpty()
          && (entry.contains(":") || file.toPath().resolveSibling(entry).toFile().exists())) {
        return false;
      }
    }
    return name.matches("[\\w./+-]+") && !name.startsWith("0/");
  }

  @Override
  public Manifest manifest() throws IOException {
    return jar().getManifest();
  }

  @Override
  public URL url() {
    if (url == null) {
      url = toUrl("file", encodedPath());
    }
    return url;
  }

  private RecentCheck presence() {
    if (presence == null) {
      presence = new RecentCheck();
    }
    return presence;
  }

  private final class JarHit extends Hit {
    private JarEntry entry;

    JarHit(String name, JarEntry entry) {
      super(JarSource.this, name);
      this.entry = entry;
    }

    @Override
    void checkFile() {
      // The JDK opens a URL's jar by its path, where a cleaner may have left nothing.
      if (stored.isChecked() && !presence().holds()) {
        if (!file.exists()) {
          stored.check();
        }
        presence.renew();
      }
    }

    @Override
    URL makeUrl() {
      boolean versioned = Platform.JAVA > 8 && Java9.isMultiRelease(jar());
      return toUrl(
          "jar",
          source.url() + "!/" + encode(versioned ? Java9.realName(entry, Platform.JAVA) : name));
    }

    /** A stream of this source's own jar would take its lock later, with no {@link Pinning}. */
    @Override
    public InputStream open() throws IOException {
      boolean isLarge = entry.getSize() > MAX_BYTES_READ_AT_ONCE;
      return isLarge ? url().openStream() : openInMemory();
    }

    @Override
    public byte[] bytes() throws IOException {
      return Pinning.isNeeded() ? Pinning.run(this::read) : read();
    }

    private byte[] read() throws IOException {
      byte[] hot = hotClasses == null || isSigned() ? null : hotClasses.read(name, entry);
      if (hot != null) {
        return hot;
      }
      JarFile open = jar();
      if (!stored.isChecked() || hasWrongCrcs) {
        return readFrom(open);
      }
      byte[] bytes = readIfWhole(open);
      if (bytes != null) {
        return bytes;
      }
      JarFile repaired = openInPlaceOf(open);
      entry = repaired.getJarEntry(name);
      hasWrongCrcs = readIfWhole(repaired) == null;
      return readFrom(repaired);
    }

    private byte[] readIfWhole(JarFile open) {
      try {
        byte[] bytes = readFrom(open);
        return StoredFile.crcOf(bytes) == entry.getCrc() ? bytes : null;
      } catch (IOException damaged) {
        return null;
      }
    }

    private byte[] readFrom(JarFile open) throws IOException {
      return Streams.read(open.getInputStream(entry), entry.getSize());
    }

    @Override
    public CodeSigner[] signers() {
      return entry.getCodeSigners();
    }
  }
}
