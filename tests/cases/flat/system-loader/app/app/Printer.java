package app;

import java.util.logging.Handler;
import java.util.logging.LogRecord;

public final class Printer extends Handler {
  @Override
  public void publish(LogRecord entry) {
    System.out.println("handled " + entry.getMessage());
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}
}
