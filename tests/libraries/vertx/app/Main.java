package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import io.vertx.core.AbstractVerticle;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.json.Json;
import io.vertx.core.json.JsonObject;

/** A verticle that is deployed by name, and JSON through the app's Jackson if present. */
public class Main {
  static volatile int port;

  public static class Shop extends AbstractVerticle {
    @Override
    public void start(Promise<Void> done) {
      vertx
          .createHttpServer()
          .requestHandler(it -> it.response().end(Json.encode(new Order(2, "tea"))))
          .listen(0, "127.0.0.1")
          .onSuccess(
              it -> {
                port = it.actualPort();
                done.complete();
              });
    }
  }

  static <T> T await(Future<T> future) throws Exception {
    return future
        .toCompletionStage()
        .toCompletableFuture()
        .get(40, java.util.concurrent.TimeUnit.SECONDS);
  }

  public static void main(String[] args) throws Exception {
    start();
    Vertx vertx = Vertx.vertx();
    await(vertx.deployVerticle("app.Main$Shop"));
    JsonObject json =
        await(
                vertx
                    .createHttpClient()
                    .request(HttpMethod.GET, port, "127.0.0.1", "/")
                    .compose(it -> it.send().compose(HttpClientResponse::body)))
            .toJsonObject();
    say("json", json.encode() + " " + json.mapTo(Order.class));
    end("io.netty");
  }
}
