package greeting;

public class Greeting {
  public static String text() {
    return "answer hello";
  }

  public long mix(long value) {
    return value * 31 + 7;
  }
}
