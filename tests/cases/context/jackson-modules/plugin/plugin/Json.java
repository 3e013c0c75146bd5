package plugin;

public final class Json {
  public static int modules() {
    return com.fasterxml.jackson.databind.ObjectMapper.findModules().size();
  }
}
