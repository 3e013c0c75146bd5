package app;

public class Main {
  public static void main(String[] a) throws Exception {
    org.slf4j.LoggerFactory.getLogger("app").error("app logs");
    System.out.println("OK");
    System.exit(0);
  }
}
