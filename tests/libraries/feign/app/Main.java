package app;

import static app.Support.echo;
import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import com.fasterxml.jackson.databind.ObjectMapper;
import feign.Feign;
import feign.Headers;
import feign.Logger;
import feign.Param;
import feign.RequestLine;
import feign.jackson.JacksonDecoder;
import feign.jackson.JacksonEncoder;
import feign.slf4j.Slf4jLogger;

/** A proxy of a package-private interface, and add-ons that take the app's own mapper. */
public class Main {
  interface Shop {
    @RequestLine("POST /orders")
    @Headers("Content-Type: application/json")
    Order place(Order order);

    @RequestLine("GET /orders/{id}")
    Order find(@Param("id") int id);
  }

  public static void main(String[] args) throws Exception {
    start();
    Shop shop =
        Feign.builder()
            .encoder(new JacksonEncoder(new ObjectMapper()))
            .decoder(new JacksonDecoder())
            .logger(new Slf4jLogger())
            .logLevel(Logger.Level.BASIC)
            .requestInterceptor(it -> it.header("X-App", "audit"))
            .target(Shop.class, echo());
    say("placed", shop.place(new Order(2, "tea")));
    say("found", shop.find(7));
    end("feign");
  }
}
