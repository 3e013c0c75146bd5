<configuration>
  <appender name="tap" class="app.Support$Tap"/>
  <root level="TRACE"><appender-ref ref="tap"/></root>
</configuration>
