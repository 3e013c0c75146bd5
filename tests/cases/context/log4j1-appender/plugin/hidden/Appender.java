package hidden;

public final class Appender extends org.apache.log4j.AppenderSkeleton {
  @Override
  protected void append(org.apache.log4j.spi.LoggingEvent event) {
    System.out.println("private appender: " + event.getMessage());
  }

  @Override
  public void close() {}

  @Override
  public boolean requiresLayout() {
    return false;
  }
}
