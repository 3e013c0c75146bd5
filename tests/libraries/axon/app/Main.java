package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;
import static java.nio.charset.StandardCharsets.UTF_8;

import org.axonframework.commandhandling.AnnotationCommandHandlerAdapter;
import org.axonframework.commandhandling.CommandHandler;
import org.axonframework.commandhandling.SimpleCommandBus;
import org.axonframework.commandhandling.gateway.DefaultCommandGateway;
import org.axonframework.messaging.MetaData;
import org.axonframework.messaging.annotation.MetaDataValue;
import org.axonframework.serialization.json.JacksonSerializer;

/** Commands reach the app's annotated handlers, and its payloads are stored by class name. */
public class Main {
  public static class Shop {
    @CommandHandler
    public String place(Order order, @MetaDataValue("user") String user) {
      if (order.getId() < 0) {
        throw new IllegalArgumentException("bad id");
      }
      return user + " bought " + order.getItem();
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    var bus = SimpleCommandBus.builder().build();
    var handlers = new AnnotationCommandHandlerAdapter<>(new Shop()).subscribe(bus);
    var gateway = DefaultCommandGateway.builder().commandBus(bus).build();
    say("result", gateway.sendAndWait(new Order(2, "tea"), MetaData.with("user", "ann")));
    try {
      say("other", gateway.sendAndWait(new Order(-1, "tea")));
    } catch (IllegalArgumentException e) {
      say("refused", e.getMessage());
    }
    say("cancelled", handlers.cancel());
    var serializer = JacksonSerializer.defaultSerializer();
    var stored = serializer.serialize(new Order(3, "rice"), byte[].class);
    say("stored", stored.getType().getName() + " " + new String(stored.getData(), UTF_8));
    say("loaded", serializer.deserialize(stored));
    end("org.axonframework");
  }
}
