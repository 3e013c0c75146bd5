package app;

import org.slf4j.LoggerFactory;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

@SpringBootApplication
public class Main {
  public static void main(String[] a) throws Exception {
    SpringApplication.run(Main.class, a);
    LoggerFactory.getLogger("app").info("app logs");
    System.out.println("OK");
    System.exit(0);
  }
}
