package app;

import static app.Support.end;
import static app.Support.say;

import java.util.List;
import java.util.Map;
import org.apache.pulsar.client.api.Authentication;
import org.apache.pulsar.client.api.AuthenticationFactory;
import org.apache.pulsar.client.api.EncodedAuthenticationParameterSupport;
import org.apache.pulsar.client.api.MessageId;
import org.apache.pulsar.client.api.Schema;

/**
 * An API jar that loads its shaded implementation by name, which loads the app's classes by name.
 */
public class Main {
  public static class Token implements Authentication, EncodedAuthenticationParameterSupport {
    private static final long serialVersionUID = 1;

    @Override
    public String getAuthMethodName() {
      return "shop";
    }

    @Override
    public void configure(String settings) {
      say("configured", settings);
    }

    @Deprecated
    @Override
    public void configure(Map<String, String> settings) {}

    @Override
    public void start() {}

    @Override
    public void close() {}
  }

  public static void main(String[] args) throws Exception {
    Support.start();
    for (Schema<Order> schema : List.of(Schema.AVRO(Order.class), Schema.JSON(Order.class))) {
      say(
          schema.getSchemaInfo().getType().name(),
          schema.decode(schema.encode(new Order(2, "tea"))));
    }
    say("method", AuthenticationFactory.create("app.Main$Token", "user:ann").getAuthMethodName());
    say("id", MessageId.fromByteArray(MessageId.earliest.toByteArray()));
    end();
  }
}
