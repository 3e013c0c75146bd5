package plain;

public final class Plain {
  public static ClassLoader loader() {
    return Thread.currentThread().getContextClassLoader();
  }
}
