package plugin;

public final class Api {
  public static String providers() {
    return hidden.Providers.list();
  }
}
