package shop;

import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.apache.dubbo.config.annotation.DubboReference;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.EventListener;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** The example shop's start, with no servers: it makes each client, and calls itself by Dubbo. */
@SpringBootApplication
@RestController
public class Main {
  /** The web server takes requests before Dubbo has started. */
  private final CountDownLatch ready = new CountDownLatch(1);

  @DubboReference(scope = "local")
  private Stock stock;

  public static void main(String[] args) {
    // Dubbo then takes 127.0.0.1 for its address.
    System.setProperty("dubbo.network.interface.ignored", ".*");
    System.setProperty("rocketmq.log.root", "logs");
    SpringApplication.run(Main.class, args);
  }

  @EventListener(ApplicationReadyEvent.class)
  void open() {
    ready.countDown();
  }

  @GetMapping("/")
  Map<String, Integer> order() throws InterruptedException {
    ready.await();
    return Map.of("answer", stock.reserve("tea"));
  }
}
