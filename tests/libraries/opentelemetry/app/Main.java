package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import io.opentelemetry.api.GlobalOpenTelemetry;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Context;
import io.opentelemetry.sdk.autoconfigure.AutoConfiguredOpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.spi.AutoConfigurationCustomizer;
import io.opentelemetry.sdk.autoconfigure.spi.AutoConfigurationCustomizerProvider;
import io.opentelemetry.sdk.common.CompletableResultCode;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import io.opentelemetry.sdk.trace.export.SpanExporter;
import java.util.Collection;

/** A customizer that is the app's service provider, and a global that must be the only one. */
public class Main {
  public static class Setup implements AutoConfigurationCustomizerProvider {
    @Override
    public void customize(AutoConfigurationCustomizer it) {
      it.addTracerProviderCustomizer(
          (builder, config) -> builder.addSpanProcessor(SimpleSpanProcessor.create(new Printer())));
    }
  }

  static class Printer implements SpanExporter {
    @Override
    public CompletableResultCode export(Collection<SpanData> spans) {
      spans.forEach(it -> say("span", it.getName() + " " + it.getParentSpanContext().isValid()));
      return flush();
    }

    @Override
    public CompletableResultCode flush() {
      return CompletableResultCode.ofSuccess();
    }

    @Override
    public CompletableResultCode shutdown() {
      return flush();
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    AutoConfiguredOpenTelemetrySdk.initialize();
    Tracer tracer = GlobalOpenTelemetry.getTracer("shop");
    Span outer = tracer.spanBuilder("outer").startSpan();
    Context.current().with(outer).wrap(() -> tracer.spanBuilder("inner").startSpan().end()).run();
    outer.end();
    end();
  }
}
