package boot.web;

import boot.Sums;
import java.util.concurrent.CountDownLatch;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Found by component scanning. */
@RestController
public class Pages {
  private final CountDownLatch closing = new CountDownLatch(1);
  private final Sums sums;
  private final String greeting;

  Pages(Sums sums, @Value("${greeting}") String greeting) {
    this.sums = sums;
    this.greeting = greeting;
  }

  @GetMapping("/sum")
  String sum() {
    return greeting + " " + sums.upTo(100);
  }

  /** Is still at work when the shutdown begins. */
  @GetMapping("/slow")
  String slow() throws InterruptedException {
    System.out.println("waiting");
    closing.await();
    Thread.sleep(300);
    return "finished " + sums.upTo(3);
  }

  @EventListener(ContextClosedEvent.class)
  void close() {
    closing.countDown();
  }
}
