package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import akka.actor.AbstractActor;
import akka.actor.AbstractExtensionId;
import akka.actor.ActorSystem;
import akka.actor.ExtendedActorSystem;
import akka.actor.Extension;
import akka.actor.ExtensionIdProvider;
import akka.actor.Props;
import akka.pattern.Patterns;
import akka.serialization.Serialization;
import akka.serialization.SerializationExtension;
import java.time.Duration;

/** Its reference.conf merges with the app's, which names an extension and a logger add-on. */
public class Main {
  public static class Clerk extends AbstractActor {
    @Override
    public Receive createReceive() {
      return receiveBuilder()
          .match(Order.class, order -> getSender().tell(order.getItem(), getSelf()))
          .build();
    }
  }

  public static class Stock implements Extension {}

  public static class StockId extends AbstractExtensionId<Stock> implements ExtensionIdProvider {
    @Override
    public StockId lookup() {
      return this;
    }

    @Override
    public Stock createExtension(ExtendedActorSystem system) {
      say("extension", system.settings().config().getString("shop.owner"));
      return new Stock();
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    ActorSystem system = ActorSystem.create("shop");
    say(
        "reply",
        Patterns.ask(
                system.actorOf(Props.create(Clerk.class)),
                new Order(2, "tea"),
                Duration.ofSeconds(40))
            .toCompletableFuture()
            .get());
    Serialization wire = SerializationExtension.get(system);
    say("copy", wire.deserialize(wire.serialize(new Order(2, "tea")).get(), Order.class).get());
    end("akka");
  }
}
