package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.say;
import static app.Support.start;

import io.netty.handler.codec.http.QueryStringEncoder;
import io.netty.resolver.DefaultAddressResolverGroup;
import java.time.Duration;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.ByteBufFlux;
import reactor.netty.DisposableServer;
import reactor.netty.http.client.HttpClient;
import reactor.netty.http.server.HttpServer;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;

/**
 * The app's HTTP codec is too old for Reactor Netty, whose API shows Netty's and Reactor's types.
 */
public class Main {

  private static Mono<Void> shelve(HttpServerRequest request, HttpServerResponse response) {
    String shelf = request.param("shelf");
    Mono<String> goods = request.receive().aggregate().asString();
    return response.sendString(goods.map(it -> it + " on shelf " + shelf)).then();
  }

  public static void main(String[] args) throws Exception {
    start();
    DisposableServer server =
        HttpServer.create()
            .host("127.0.0.1")
            .port(0)
            .accessLog(true)
            .route(routes -> routes.put("/shelves/{shelf}", Main::shelve))
            .bindNow(Duration.ofSeconds(30));
    HttpClient client =
        HttpClient.create()
            .resolver(DefaultAddressResolverGroup.INSTANCE)
            .baseUrl("http://127.0.0.1:" + server.port());
    Mono<String> answer =
        client
            .put()
            .uri("/shelves/4")
            .send(ByteBufFlux.fromString(Flux.just("brown ", "rice")))
            .responseContent()
            .aggregate()
            .asString();
    Mono<String> signed =
        answer
            .transformDeferredContextual(
                (text, context) -> text.map(it -> it + " by " + context.get("clerk")))
            .contextWrite(context -> context.put("clerk", "Ida"));
    say("answer", signed.block(Duration.ofSeconds(30)));

    QueryStringEncoder query = new QueryStringEncoder("/search");
    query.addParam("item", "rice");
    say("own netty", query);
    own(QueryStringEncoder.class);
    end("reactor.netty");
  }
}
