package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.say;
import static app.Support.start;

import io.javalin.Javalin;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import kotlin.Pair;

/** The app's Kotlin is too old for Javalin, which finds the app's Jackson for its bodies. */
public class Main {
  static String call(String url, String body) throws Exception {
    var request =
        HttpRequest.newBuilder(URI.create(url)).POST(HttpRequest.BodyPublishers.ofString(body));
    var response =
        HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
    return response.statusCode() + " " + response.body();
  }

  public static void main(String[] args) throws Exception {
    start();
    Javalin server = Javalin.create(config -> config.showJavalinBanner = false);
    server.post(
        "/orders/{id}",
        context -> {
          Order order = context.bodyAsClass(Order.class);
          order.setId(Integer.parseInt(context.pathParam("id")));
          context.status(201).json(order);
        });
    server.exception(
        NumberFormatException.class, (e, context) -> context.status(400).result("bad id"));
    String url = "http://127.0.0.1:" + server.start("127.0.0.1", 0).port();
    say("created", call(url + "/orders/2", "{\"item\":\"tea\"}"));
    say("refused", call(url + "/orders/two", "{}"));
    server.stop();
    say("own kotlin", new Pair<>("tea", 2));
    own(Pair.class);
    end("io.javalin");
  }
}
