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
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Loads the jars in a sar's lib/. It defines their classes itself, because a plain {@code
 * URLClassLoader} first asks its parent and works out permissions, which doubles the time.
 */
final class ContainerLoader extends URLClassLoader {
  private static final String CONTAINER = "io.pandora.container.Container";

  static {
    registerAsParallelCapable();
  }

  private final List<ZipFile> jars = new ArrayList<>();
  private final List<ProtectionDomain> domains = new ArrayList<>();

  private ContainerLoader(List<File> files, ClassLoader parent) throws IOException {
    super(new URL[0], parent);
    for (File file : files) {
      // In a jar: URL, the first "!/" ends the file's path.
      URL url = new URL(file.toURI().toString().replace("!/", "%21/"));
      addURL(url);
      jars.add(new ZipFile(file));
      domains.add(new ProtectionDomain(new CodeSource(url, (CodeSigner[]) null), null, this, null));
    }
  }

  /** Creates the container of the sar on the server or, if none is named, of the bundled sar. */
  @SuppressWarnings("unchecked") // The protocol fixes the type.
  static Function<Map<String, Object>, Map<String, Object>> newContainer(
      Installation installed, ClassLoader parent) throws Refusal {
    Tree sar = installed.location != null ? installed.location : installed.bundled;
    try {
      Class<?> type = Class.forName(CONTAINER, true, new ContainerLoader(jarsOf(sar), parent));
      return (Function<Map<String, Object>, Map<String, Object>>)
          type.asSubclass(Function.class).getConstructor().newInstance();
    } catch (UnsupportedClassVersionError e) {
      throw new Refusal(sar.origin + ": its container " + MainMethod.needsNewerJava(e));
    } catch (IOException | ReflectiveOperationException | ClassCastException | LinkageError e) {
      throw new Refusal(
          sar.origin
              + " is not a whole sar: its lib/ folder holds no usable container.\n"
              + "Name a .sar file, or the folder that it was unzipped into, in "
              + installed.locationSetting
              + ".\n`pandora sar` builds one.");
    }
  }

  /** Whether that container knows of a trained start on the JVM's own loader. */
  static boolean takesJvmLoader(Installation installed) {
    for (File file : jarsOf(installed.location != null ? installed.location : installed.bundled)) {
      try (ZipFile jar = new ZipFile(file)) {
        if (jar.getEntry("io/pandora/container/TrainedAssembly.class") != null) {
          return true;
        }
      } catch (IOException refusedWhenLoaded) {
        return false;
      }
    }
    return false;
  }

  private static List<File> jarsOf(Tree sar) {
    Map<String, File> byName = new TreeMap<>();
    for (Map.Entry<String, File> file : sar.files.entrySet()) {
      if (file.getKey().startsWith("lib/") && file.getKey().endsWith(".jar")) {
        byName.put(file.getKey(), file.getValue());
      }
    }
    return new ArrayList<>(byName.values());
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
    // A host loads some of the container months after its jar was checked.
    CRC32 crc = new CRC32();
    crc.update(bytes, 0, bytes.length);
    if (crc.getValue() != entry.getCrc()) {
      throw new IOException(jar.getName() + " is damaged");
    }
    return bytes;
  }
}
