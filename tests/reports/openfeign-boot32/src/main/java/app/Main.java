package app;

import java.net.URI;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.cloud.openfeign.EnableFeignClients;
import org.springframework.context.ConfigurableApplicationContext;

@SpringBootApplication
@EnableFeignClients
public class Main {
  public static void main(String[] args) throws Exception {
    try (ConfigurableApplicationContext context = SpringApplication.run(Main.class, args)) {
      try (Mock mock = new Mock("12")) {
        System.out.println(
            "OK stock " + context.getBean(Stock.class).count(URI.create(mock.url())));
      }
    }
    System.exit(0);
  }
}
