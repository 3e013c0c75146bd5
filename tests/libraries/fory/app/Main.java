package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import com.google.common.collect.ImmutableList;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.fory.Fory;
import org.apache.fory.logging.LoggerFactory;

/** Fory compiles serializers for the app's classes, and must know the app's Guava lists. */
public class Main {

  record Address(String town, int zip) {}

  static class Delivery {
    List<Order> orders;
    Map<String, Object> stamps = new TreeMap<>();
  }

  public static void main(String[] args) throws Exception {
    start();
    // Fory's own log goes to stdout, and differs from run to run.
    LoggerFactory.disableLogging();
    Fory fory = Fory.builder().withCodegen(true).requireClassRegistration(false).build();

    Delivery sent = new Delivery();
    sent.orders = ImmutableList.of(new Order(4, "rice"), new Order(5, "salt"));
    sent.stamps.put("packed", LocalDate.of(2024, 2, 29));
    byte[] wire = fory.serialize(sent);
    say("size", wire.length);
    Delivery received = (Delivery) fory.deserialize(wire);
    say("orders", received.orders);
    say("still guava", received.orders instanceof ImmutableList);
    say("stamps", received.stamps);
    say("address", fory.deserialize(fory.serialize(new Address("Bergen", 5003))));
    say("copied", fory.copy(sent.orders.get(0)));
    end();
  }
}
