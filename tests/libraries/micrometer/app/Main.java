package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.micrometer.core.instrument.Metrics;
import io.micrometer.core.instrument.binder.cache.GuavaCacheMetrics;
import io.micrometer.core.instrument.binder.logging.LogbackMetrics;
import io.micrometer.prometheus.PrometheusConfig;
import io.micrometer.prometheus.PrometheusMeterRegistry;
import org.slf4j.LoggerFactory;

/** A global registry, and binders that take the app's own Guava cache and hook into its Logback. */
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    Metrics.addRegistry(registry);
    new LogbackMetrics().bindTo(registry);
    Cache<String, String> cache =
        GuavaCacheMetrics.monitor(
            registry, CacheBuilder.newBuilder().recordStats().<String, String>build(), "items");
    say("cached", cache.getIfPresent("tea"));
    Metrics.counter("orders").increment();
    LoggerFactory.getLogger("app").error("counted");
    registry
        .scrape()
        .lines()
        .filter(line -> line.endsWith(" 1.0") && !line.contains("debug"))
        .sorted()
        .forEach(line -> say("metric", line));
    say("own registry", registry.getPrometheusRegistry().getSampleValue("orders_total"));
    end();
  }
}
