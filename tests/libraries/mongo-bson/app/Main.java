package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import com.mongodb.MongoClientSettings;
import com.mongodb.client.model.Filters;
import org.bson.BsonDocument;
import org.bson.codecs.DecoderContext;
import org.bson.codecs.configuration.CodecRegistries;
import org.bson.codecs.configuration.CodecRegistry;
import org.bson.codecs.pojo.PojoCodecProvider;
import org.bson.codecs.pojo.annotations.BsonDiscriminator;
import org.bson.codecs.pojo.annotations.BsonId;
import org.bson.codecs.pojo.annotations.BsonProperty;

/** Codecs for beans and records, with a discriminator that is the name of the app's class. */
public class Main {
  @BsonDiscriminator
  public static class Payment {
    @BsonProperty("sum")
    public int amount = 5;
  }

  public static class Card extends Payment {
    public String holder = "ann";
  }

  public record Cart(@BsonId String id, Order order) {}

  public static void main(String[] args) throws Exception {
    start();
    CodecRegistry codecs =
        CodecRegistries.fromRegistries(
            MongoClientSettings.getDefaultCodecRegistry(),
            CodecRegistries.fromProviders(PojoCodecProvider.builder().automatic(true).build()));
    say(
        "filter",
        Filters.eq("cart", new Cart("a", new Order(2, "tea")))
            .toBsonDocument(BsonDocument.class, codecs));
    BsonDocument stored = BsonDocument.parse("{_t: 'app.Main$Card', sum: 9, holder: 'bob'}");
    Payment payment =
        codecs.get(Payment.class).decode(stored.asBsonReader(), DecoderContext.builder().build());
    say("decoded", payment.amount + " " + ((Card) payment).holder);
    end();
  }
}
