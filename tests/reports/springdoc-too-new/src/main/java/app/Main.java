package app;

@org.springframework.boot.autoconfigure.SpringBootApplication
public class Main {
  public static void main(String[] a) throws Exception {
    org.springframework.boot.SpringApplication.run(Main.class, a);
    System.out.println("OK");
    System.exit(0);
  }
}
