package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.resource;
import static app.Support.say;
import static app.Support.start;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.InputStreamReader;
import java.io.StringWriter;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.FilenameUtils;

/** The app's Commons IO lacks the reader that the CSV parser extends. */
public class Main {
  public enum Column {
    ID,
    ITEM
  }

  public static void main(String[] args) throws Exception {
    start();
    CSVFormat format =
        CSVFormat.DEFAULT.builder().setHeader(Column.class).setSkipHeaderRecord(true).build();
    StringWriter out = new StringWriter();
    try (var parser = format.parse(new InputStreamReader(resource("orders.csv"), UTF_8));
        var printer = CSVFormat.TDF.print(out)) {
      for (CSVRecord row : parser) {
        if (!row.isConsistent()) {
          say("short row", row.getRecordNumber());
          continue;
        }
        Order order = new Order(Integer.parseInt(row.get(Column.ID)), row.get(Column.ITEM));
        say("read", order);
        printer.printRecord(order.getId(), order);
      }
    }
    say("written", out.toString().lines().toList());
    say("own io", FilenameUtils.getExtension("orders.csv"));
    own(FilenameUtils.class);
    end();
  }
}
