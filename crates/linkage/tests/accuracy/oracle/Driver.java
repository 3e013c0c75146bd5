package oracle;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;

/** Runs each case in one fresh class loader and in two, and prints what it throws. */
public final class Driver {
  private Driver() {}

  /** Takes the app's folder, the plugin's folder, and then the main class of each case. */
  public static void main(String[] args) throws ReflectiveOperationException {
    Path app = Paths.get(args[0]);
    Path plugin = Paths.get(args[1]);
    for (int i = 2; i < args.length; i++) {
      String flat = outcome(new Loader(null, plugin, app), args[i]);
      String isolated = outcome(new Loader(new Loader(null, plugin), app), args[i]);
      System.out.println(flat + " " + isolated);
    }
  }

  private static String outcome(ClassLoader loader, String main)
      throws ReflectiveOperationException {
    Thread.currentThread().setContextClassLoader(loader);
    System.clearProperty("swallowed");
    try {
      loader.loadClass(main).getMethod("main", String[].class).invoke(null, (Object) new String[0]);
      String swallowed = System.getProperty("swallowed");
      return swallowed == null ? "none" : "swallowed:" + swallowed;
    } catch (InvocationTargetException e) {
      return e.getCause().getClass().getName();
    } catch (LinkageError e) {
      return e.getClass().getName();
    }
  }

  /** Asks the JDK, then the exporter for the classes of a "lib" package, then its own folders. */
  private static final class Loader extends ClassLoader {
    private final Loader exporter;
    private final Path[] folders;

    Loader(Loader exporter, Path... folders) {
      super(ClassLoader.getSystemClassLoader().getParent());
      this.exporter = exporter;
      this.folders = folders;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      if (exporter != null && name.contains(".lib.") && exporter.locate(name) != null) {
        return exporter.loadClass(name);
      }
      Path file = locate(name);
      if (file == null) {
        throw new ClassNotFoundException(name);
      }
      try {
        byte[] bytes = Files.readAllBytes(file);
        return defineClass(name, bytes, 0, bytes.length);
      } catch (IOException e) {
        throw new IllegalStateException(e);
      }
    }

    /** Shows its own service files, and those of the exporter that name an exported class. */
    @Override
    protected Enumeration<URL> findResources(String name) throws IOException {
      List<URL> found = new ArrayList<>();
      for (Path folder : folders) {
        if (Files.exists(folder.resolve(name))) {
          found.add(folder.resolve(name).toUri().toURL());
        }
      }
      Path offered = exporter == null ? null : exporter.folders[0].resolve(name);
      if (offered != null
          && Files.exists(offered)
          && Files.readAllLines(offered).get(0).contains(".lib.")) {
        found.add(offered.toUri().toURL());
      }
      return Collections.enumeration(found);
    }

    private Path locate(String name) {
      for (Path folder : folders) {
        Path file = folder.resolve(name.replace('.', '/') + ".class");
        if (Files.exists(file)) {
          return file;
        }
      }
      return null;
    }
  }
}
