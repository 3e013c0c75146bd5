package app;

import static app.Support.echo;
import static app.Support.end;
import static app.Support.own;
import static app.Support.say;
import static app.Support.start;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.Unpooled;
import java.util.concurrent.TimeUnit;
import org.asynchttpclient.AsyncCompletionHandler;
import org.asynchttpclient.Dsl;
import org.asynchttpclient.Response;

/** The app's Netty buffers are older than the rest of the client's Netty. */
public class Main {
  static class Summary extends AsyncCompletionHandler<String> {
    @Override
    public String onCompleted(Response response) {
      return response.getStatusCode() + " " + response.getResponseBody();
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    String url = echo();
    try (var client = Dsl.asyncHttpClient(Dsl.config().setIoThreadsCount(1))) {
      say("agent", client.getConfig().getUserAgent());
      var get = client.prepareGet(url + "/orders").addQueryParam("id", "7").setHeader("X-App", "a");
      say("got", get.execute(new Summary()).get(20, TimeUnit.SECONDS));
      var post = client.preparePost(url + "/orders").addFormParam("item", "green tea").execute();
      say(
          "posted",
          post.toCompletableFuture()
              .thenApply(Response::getResponseBody)
              .get(20, TimeUnit.SECONDS));
    }
    say("own netty", Unpooled.copiedBuffer("hi", UTF_8).readableBytes());
    own(Unpooled.class);
    end("org.asynchttpclient");
  }
}
