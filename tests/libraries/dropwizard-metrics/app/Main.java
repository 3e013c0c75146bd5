package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import com.codahale.metrics.Gauge;
import com.codahale.metrics.MetricRegistry;
import com.codahale.metrics.Slf4jReporter;
import com.codahale.metrics.health.HealthCheck;
import com.codahale.metrics.health.HealthCheckRegistry;
import com.codahale.metrics.json.HealthCheckModule;
import com.codahale.metrics.json.MetricsModule;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.concurrent.TimeUnit;

/** Metrics and the app's health check, written by the app's mapper and sent to its log. */
public class Main {
  static class Stock extends HealthCheck {
    @Override
    protected Result check() {
      throw new IllegalStateException("no tea");
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    MetricRegistry metrics = new MetricRegistry();
    metrics.counter("orders").inc(3);
    Gauge<Order> last = () -> new Order(2, "tea");
    metrics.register("last", last);
    HealthCheckRegistry checks = new HealthCheckRegistry();
    checks.register("stock", new Stock());
    ObjectMapper mapper =
        new ObjectMapper()
            .registerModule(new MetricsModule(TimeUnit.SECONDS, TimeUnit.SECONDS, false))
            .registerModule(new HealthCheckModule());
    say("metrics", mapper.writeValueAsString(metrics));
    JsonNode health = mapper.valueToTree(checks.runHealthChecks());
    say("health", health.at("/stock/healthy") + " " + health.at("/stock/error/message"));
    try (var reporter = Slf4jReporter.forRegistry(metrics).build()) {
      reporter.report();
    }
    end("metrics");
  }
}
