package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.say;
import static app.Support.start;

import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.PropertySource;
import org.springframework.context.event.EventListener;
import org.springframework.util.AntPathMatcher;

/** The app's Spring Core 5 is too old for the container that proxies its configuration. */
public class Main {
  @Configuration
  @PropertySource("classpath:shop.properties")
  public static class Shop {
    @Value("${shop.item}")
    String item;

    @Bean
    public Order special() {
      return new Order(2, item);
    }

    @EventListener
    public void placed(Order order) {
      say("event", order + " " + (order == special()));
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    try (var context = new AnnotationConfigApplicationContext(Shop.class)) {
      say("bean", context.getBean("special"));
      context.publishEvent(context.getBean(Order.class));
      context.publishEvent(new Order(3, "rice"));
    }
    say("own spring", new AntPathMatcher().match("/orders/*", "/orders/2"));
    own(AntPathMatcher.class);
    end("org.springframework");
  }
}
