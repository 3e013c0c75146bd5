package oracle;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;

/** Runs each case in fresh class loaders, and prints what it throws. */
public final class Driver {
  private Driver() {}

  /** Takes the app's folder, the plugin's folder, and then a layout and a main class per case. */
  public static void main(String[] args) throws ReflectiveOperationException {
    Path app = Paths.get(args[0]);
    Path plugin = Paths.get(args[1]);
    for (int i = 2; i < args.length; i += 2) {
      ClassLoader loader =
          args[i].equals("Flat")
              ? new Loader(null, plugin, app)
              : new Loader(new Loader(null, plugin), app);
      System.out.println(outcome(loader, args[i + 1]));
    }
  }

  private static String outcome(ClassLoader loader, String main)
      throws ReflectiveOperationException {
    try {
      loader.loadClass(main).getMethod("main", String[].class).invoke(null, (Object) new String[0]);
      return "none";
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
