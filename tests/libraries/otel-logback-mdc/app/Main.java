package app;

import static app.Support.end;
import static app.Support.start;

import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.SpanId;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceId;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.context.Context;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The appender must see the app's current span. No class of the app names the appender. */
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    Logger log = LoggerFactory.getLogger("depot");
    SpanContext ids =
        SpanContext.create(
            TraceId.fromLongs(17, 42),
            SpanId.fromLong(7),
            TraceFlags.getSampled(),
            TraceState.getDefault());
    Runnable work = () -> log.info("inside the span");
    Context.root().with(Span.wrap(ids)).wrap(work).run();
    log.info("after the span");
    end();
  }
}
