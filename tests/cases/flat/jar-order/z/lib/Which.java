package lib;

public final class Which {
  public static String jar() {
    return "z";
  }
}
