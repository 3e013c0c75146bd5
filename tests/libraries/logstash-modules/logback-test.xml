<configuration>
  <appender name="tap" class="app.Support$Tap"/>
  <appender name="stdout" class="ch.qos.logback.core.ConsoleAppender">
    <encoder class="net.logstash.logback.encoder.LogstashEncoder">
      <!-- The time differs from run to run. -->
      <fieldNames>
        <timestamp>[ignore]</timestamp>
      </fieldNames>
    </encoder>
  </appender>
  <logger name="depot"><appender-ref ref="stdout"/></logger>
  <root level="DEBUG"><appender-ref ref="tap"/></root>
</configuration>
