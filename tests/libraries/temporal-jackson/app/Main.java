package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.temporal.api.common.v1.Payload;
import io.temporal.common.converter.DefaultDataConverter;

/** The app passes a JSON tree as a plain object. Another Jackson would take it for a bean. */
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    ObjectNode parcel = JsonNodeFactory.instance.objectNode().put("town", "Bergen");
    parcel.putArray("kilos").add(3).add(8);
    Payload payload = DefaultDataConverter.STANDARD_INSTANCE.toPayload(parcel).orElseThrow();
    say("encoded", payload.getData().toStringUtf8());
    end();
  }
}
