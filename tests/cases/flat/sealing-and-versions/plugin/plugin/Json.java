package plugin;

public final class Json {
  public static String version() {
    return com.fasterxml.jackson.core.JsonFactory.class.getPackage().getImplementationVersion();
  }
}
