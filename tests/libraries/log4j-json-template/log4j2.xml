<Configuration status="WARN">
  <Appenders>
    <File name="audit" fileName="${sys:java.io.tmpdir}/audit.log" append="false">
      <JsonTemplateLayout eventTemplateUri="classpath:audit.json"/>
    </File>
  </Appenders>
  <Loggers>
    <Root level="INFO"><AppenderRef ref="audit"/></Root>
  </Loggers>
</Configuration>
