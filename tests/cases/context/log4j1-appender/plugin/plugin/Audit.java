package plugin;

public final class Audit {
  public static void log(String text) {
    org.apache.log4j.Logger.getLogger("audit").info(text);
  }

  public static void logAndFail(String text) {
    ClassLoader saved = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(Audit.class.getClassLoader());
    try {
      log(text);
      throw new IllegalStateException();
    } finally {
      Thread.currentThread().setContextClassLoader(saved);
    }
  }
}
