package app;

public final class Main {
  public static void main(String[] args) {
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    plugin.Audit.log("paid");
    System.out.println(
        "unchanged: " + before.equals(Thread.currentThread().getContextClassLoader()));
    try {
      plugin.Audit.logAndFail("refused");
    } catch (IllegalStateException e) {
      System.out.println(
          "unchanged after an exception: "
              + before.equals(Thread.currentThread().getContextClassLoader()));
    }
  }
}
