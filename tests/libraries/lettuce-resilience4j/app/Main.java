package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import io.github.resilience4j.reactor.retry.RetryOperator;
import io.github.resilience4j.retry.Retry;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import java.time.Duration;

/** A Mono of one isolated library goes to another. The app itself does not depend on Reactor. */
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    RedisClient client = RedisClient.create(RedisURI.create("127.0.0.1", FlakyRedis.listen()));
    Retry retry = Retry.ofDefaults("stock");
    var stock = client.connect().reactive().get("rice").transformDeferred(RetryOperator.of(retry));
    say("stock", stock.block(Duration.ofSeconds(30)));
    say("saved by a retry", retry.getMetrics().getNumberOfSuccessfulCallsWithRetryAttempt());
    end();
  }
}
