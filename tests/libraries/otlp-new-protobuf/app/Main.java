package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.say;
import static app.Support.start;

import com.google.protobuf.Timestamp;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import io.micrometer.registry.otlp.OtlpConfig;
import io.micrometer.registry.otlp.OtlpMeterRegistry;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Generated code that refuses the app's older protobuf by its number, with no linkage error. */
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    OtlpConfig config = key -> key.equals("otlp.url") ? "http://127.0.0.1:9/unused" : null;
    // The sender is replaced, so nothing leaves the process.
    Set<Boolean> sent = ConcurrentHashMap.newKeySet();
    OtlpMeterRegistry registry =
        OtlpMeterRegistry.builder(config)
            .metricsSender(request -> sent.add(request.getMetricsData().length > 0))
            .build();
    new CompositeMeterRegistry().add(registry).counter("orders").increment();
    registry.close();
    say("sent", sent);
    say("own protobuf", Timestamp.newBuilder().setSeconds(28).build().getSerializedSize());
    own(Timestamp.class);
    end();
  }
}
