package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.se.SeContainerInitializer;
import jakarta.inject.Inject;

/** A CDI container, found as a service, injects and proxies the app's beans. */
public class Main {
  @ApplicationScoped
  public static class Shop {
    @Inject Event<Order> placed;

    @PostConstruct
    void open() {
      say("shop", "open");
    }

    public void buy(String item) {
      placed.fire(new Order(2, item));
    }
  }

  @ApplicationScoped
  public static class Store {
    void ship(@Observes Order order) {
      say("shipped", order);
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    try (var container = SeContainerInitializer.newInstance().initialize()) {
      Shop shop = container.select(Shop.class).get();
      say("proxy", shop.getClass() != Shop.class);
      shop.buy("tea");
      say("unknown", container.select(Order.class).isUnsatisfied());
    }
    end("org.jboss.weld");
  }
}
