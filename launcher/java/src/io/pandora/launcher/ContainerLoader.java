package io.pandora.launcher;

import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Loads the jars in a sar's lib/. It defines their classes itself, because a plain {@code
 * URLClassLoader} first asks its parent and works out permissions, which doubles the time.
 */
final class ContainerLoader extends URLClassLoader {
  static {
    registerAsParallelCapable();
  }

  private final List<ZipFile> jars = new ArrayList<>();
  private final List<ProtectionDomain> domains = new ArrayList<>();

  ContainerLoader(List<File> files, ClassLoader parent) throws IOException {
    super(new URL[0], parent);
    for (File file : files) {
      URL url = file.toURI().toURL();
      addURL(url);
      jars.add(new ZipFile(file));
      domains.add(new ProtectionDomain(new CodeSource(url, (CodeSigner[]) null), null, this, null));
    }
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (!name.startsWith("io.pandora.")) {
      return super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> found = findLoadedClass(name);
      for (int i = 0; found == null && i < jars.size(); i++) {
        try {
          byte[] bytes = read(jars.get(i), name.replace('.', '/').concat(".class"));
          found = bytes == null ? null : defineClass(name, bytes, 0, bytes.length, domains.get(i));
        } catch (IOException e) {
          throw new ClassNotFoundException(name, e);
        }
      }
      return found != null ? found : super.loadClass(name, resolve);
    }
  }

  private static byte[] read(ZipFile jar, String name) throws IOException {
    ZipEntry entry = jar.getEntry(name);
    if (entry == null) {
      return null;
    }
    byte[] bytes = new byte[(int) entry.getSize()];
    try (DataInputStream in = new DataInputStream(jar.getInputStream(entry))) {
      in.readFully(bytes);
    }
    return bytes;
  }
}
