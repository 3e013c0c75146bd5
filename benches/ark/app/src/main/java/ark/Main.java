package ark;

/** Refuses to go on unless SOFAArk isolates the plugin, and then runs the workload. */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws ReflectiveOperationException {
    ClassLoader app = Main.class.getClassLoader();
    String exported = System.getProperty("exported");
    ClassLoader plugin = Class.forName(exported, false, app).getClassLoader();
    if (plugin == app) {
      throw new IllegalStateException("the plugin's class is in the app's loader");
    }
    // Spark finds its own classes through the context loader, which SOFAArk leaves to the app.
    if (exported.startsWith("org.apache.spark.")) {
      Thread.currentThread().setContextClassLoader(plugin);
    }
    Class.forName(System.getProperty("main"))
        .getMethod("main", String[].class)
        .invoke(null, (Object) args);
  }
}
