package app;

import static app.Support.end;
import static app.Support.start;

import java.time.LocalDate;
import net.logstash.logback.argument.StructuredArguments;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The encoder looks for Jackson modules. It can write a date only if it finds the app's. */
public class Main {

  /** Unlike Order, it has no annotations that tie it to the app's Jackson. */
  public static class Parcel {
    public final String town;

    Parcel(String town) {
      this.town = town;
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    Logger log = LoggerFactory.getLogger("depot");
    log.info("packed", StructuredArguments.value("parcel", new Parcel("Bergen")));
    log.info("promised for {}", StructuredArguments.value("due", LocalDate.of(2024, 2, 29)));
    end();
  }
}
