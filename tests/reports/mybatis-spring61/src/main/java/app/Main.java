package app;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

@SpringBootApplication
public class Main {
  public static void main(String[] a) throws Exception {
    try (var context = SpringApplication.run(Main.class, a)) {
      System.out.println("OK " + context.getBean(Sums.class).answer());
    }
    System.exit(0);
  }
}
