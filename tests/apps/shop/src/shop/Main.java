package shop;

import java.util.Map;
import org.apache.dubbo.config.annotation.DubboReference;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** The example shop's start, with no servers: it makes each client, and calls itself by Dubbo. */
@SpringBootApplication
@RestController
public class Main {
  @DubboReference(scope = "local")
  private Stock stock;

  public static void main(String[] args) {
    // Dubbo then takes 127.0.0.1 for its address.
    System.setProperty("dubbo.network.interface.ignored", ".*");
    System.setProperty("rocketmq.log.root", "logs");
    SpringApplication.run(Main.class, args);
  }

  @GetMapping("/")
  Map<String, Integer> order() {
    return Map.of("answer", stock.reserve("tea"));
  }
}
