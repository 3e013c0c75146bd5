package app;

import java.util.Map;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.web.client.RestTemplate;

@SpringBootApplication
public class Main {
  public static void main(String[] args) throws Exception {
    try (ConfigurableApplicationContext context = SpringApplication.run(Main.class, args)) {
      String url =
          "http://127.0.0.1:"
              + context.getEnvironment().getProperty("local.server.port")
              + "/graphql";
      System.out.println(
          "OK "
              + new RestTemplate()
                  .postForObject(url, Map.of("query", "{ harbour }"), String.class));
    }
    System.exit(0);
  }
}
