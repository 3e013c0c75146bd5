package app;

import static app.Support.end;
import static app.Support.loopback;
import static app.Support.own;
import static app.Support.say;
import static app.Support.start;

import com.linecorp.armeria.client.WebClient;
import com.linecorp.armeria.server.Server;
import com.linecorp.armeria.server.annotation.Get;
import com.linecorp.armeria.server.annotation.Param;
import com.linecorp.armeria.server.annotation.ProducesJson;
import io.netty.buffer.Unpooled;

/** An annotated service that answers with the app's bean. The app's Netty is too old for it. */
public class Main {
  public static class Shop {
    @Get("/orders/{id}")
    @ProducesJson
    public Order find(@Param("id") int id) {
      return new Order(id, "tea");
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    Server server =
        Server.builder()
            .http(loopback())
            .annotatedService(new Shop())
            .decorator(
                (next, context, request) -> {
                  say("decorated", context.path());
                  return next.serve(context, request);
                })
            .build();
    server.start().join();
    say(
        "reply",
        WebClient.of("http://127.0.0.1:" + server.activeLocalPort())
            .blocking()
            .get("/orders/7")
            .contentUtf8());
    say("own buffer", Unpooled.copyInt(7).readInt());
    own(Unpooled.class);
    end("com.linecorp");
  }
}
