package app;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.web.client.RestTemplate;
import org.zalando.logbook.spring.LogbookClientHttpRequestInterceptor;

@SpringBootApplication
public class Main {
  public static void main(String[] args) throws Exception {
    try (ConfigurableApplicationContext context = SpringApplication.run(Main.class, args)) {
      try (Mock mock = new Mock("3")) {
        RestTemplate rest = new RestTemplate();
        rest.getInterceptors().add(context.getBean(LogbookClientHttpRequestInterceptor.class));
        System.out.println(
            "OK ferries " + rest.getForObject(mock.url() + "/ferries", String.class));
      }
    }
    System.exit(0);
  }
}
