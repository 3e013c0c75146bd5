package two;

public final class Two {
  public static String look() throws Exception {
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    return loader.loadClass("twohidden.Impl").getName()
        + " "
        + loader.loadClass("app.Main").getName();
  }
}
