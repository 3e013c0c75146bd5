package ark;

/** Refuses to go on unless SOFAArk isolates the plugin, and then runs the workload. */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws ReflectiveOperationException {
    ClassLoader app = Main.class.getClassLoader();
    if (Class.forName(System.getProperty("exported"), false, app).getClassLoader() == app) {
      throw new IllegalStateException("the plugin's class is in the app's loader");
    }
    Class.forName(System.getProperty("main"))
        .getMethod("main", String[].class)
        .invoke(null, (Object) args);
  }
}
