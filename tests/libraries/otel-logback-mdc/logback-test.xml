<configuration>
  <appender name="tap" class="app.Support$Tap"/>
  <appender name="stdout" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <pattern>%message: [%mdc{trace_id}] [%mdc{span_id}]%n</pattern>
    </encoder>
  </appender>
  <appender name="traced" class="io.opentelemetry.instrumentation.logback.mdc.v1_0.OpenTelemetryAppender">
    <appender-ref ref="stdout"/>
  </appender>
  <logger name="depot"><appender-ref ref="traced"/></logger>
  <root level="DEBUG"><appender-ref ref="tap"/></root>
</configuration>
