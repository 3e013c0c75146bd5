package app;

@org.springframework.boot.autoconfigure.SpringBootApplication
public class Main {
  public static void main(String[] a) throws Exception {
    org.springframework.boot.SpringApplication.run(Main.class, a);
    org.slf4j.LoggerFactory.getLogger("app").error("app logs");
    System.out.println("OK");
    System.exit(0);
  }
}
