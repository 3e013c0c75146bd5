<Configuration><Loggers><Root level="off"/></Loggers></Configuration>
