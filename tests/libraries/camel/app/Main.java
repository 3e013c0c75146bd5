package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import org.apache.camel.Body;
import org.apache.camel.CamelContext;
import org.apache.camel.Header;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;

/**
 * Dozens of jars that find each other, and a component of the app, through files under META-INF.
 */
public class Main {
  public static class Clerk {
    public Order pack(@Body Order order, @Header("count") int count) {
      return new Order(order.getId() * count, order.getItem());
    }
  }

  public static class Shelf extends org.apache.camel.component.direct.DirectComponent {}

  public static void main(String[] args) throws Exception {
    start();
    CamelContext camel = new DefaultCamelContext();
    RouteBuilder.addRoutes(
        camel,
        routes ->
            routes
                .from("shelf:in")
                .unmarshal()
                .json(Order.class)
                .to("class:app.Main$Clerk")
                .marshal()
                .json());
    camel.start();
    say(
        "reply",
        camel
            .createProducerTemplate()
            .requestBodyAndHeader(
                "shelf:in", "{\"order_id\":2,\"item\":\"tea\"}", "count", "3", String.class));
    end("org.apache.camel");
  }
}
