package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import java.util.List;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.messaginghub.pooled.jms.JmsPoolConnectionFactory;

/** A broker inside the JVM, behind a pool. The app's order travels in serialized form. */
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    var broker =
        new ActiveMQConnectionFactory("vm://localhost?broker.persistent=false&broker.useJmx=false");
    broker.setTrustedPackages(List.of("app"));
    var pool = new JmsPoolConnectionFactory();
    pool.setConnectionFactory(broker);
    pool.setUseProviderJMSContext(false);
    try (JMSContext context = pool.createContext()) {
      Queue queue = context.createQueue("orders");
      context.createProducer().setProperty("team", "south").send(queue, new Order(2, "tea"));
      context.createProducer().setProperty("team", "north").send(queue, new Order(3, "rice"));
      for (String team : List.of("north", "south")) {
        try (var consumer = context.createConsumer(queue, "team = '" + team + "'")) {
          var message = (jakarta.jms.ObjectMessage) consumer.receive(20_000);
          say(team, message.getObject());
        }
      }
      say("connections", pool.getNumConnections());
    }
    pool.stop();
    end("org.apache.activemq");
  }
}
