package plugin;

public final class Finder {
  public static String find(String name) {
    ClassLoader saved = Thread.currentThread().getContextClassLoader();
    try {
      Thread.currentThread().setContextClassLoader(Finder.class.getClassLoader());
      return saved.loadClass(name).getName();
    } catch (ClassNotFoundException e) {
      return "missing";
    } finally {
      Thread.currentThread().setContextClassLoader(saved);
    }
  }
}
