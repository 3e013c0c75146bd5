package app;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.web.client.RestTemplate;

@SpringBootApplication
public class Main {
  public static void main(String[] a) throws Exception {
    try (var context = SpringApplication.run(Main.class, a)) {
      String url =
          "http://127.0.0.1:"
              + context.getEnvironment().getProperty("local.server.port")
              + "/v3/api-docs";
      System.out.println(
          "OK documented " + new RestTemplate().getForObject(url, String.class).contains("/tea"));
    }
    System.exit(0);
  }
}
