<Configuration>
  <Appenders><Console name="out"><PatternLayout pattern="app log: %m%n"/></Console></Appenders>
  <Loggers><Root level="info"><AppenderRef ref="out"/></Root></Loggers>
</Configuration>
