<Configuration>
  <Appenders>
    <File name="file" fileName="app.log" append="false"><PatternLayout pattern="%m%n"/></File>
  </Appenders>
  <Loggers><Root level="info"><AppenderRef ref="file"/></Root></Loggers>
</Configuration>
