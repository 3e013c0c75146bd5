package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.say;
import static app.Support.start;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.module.scala.DefaultScalaModule;
import java.util.List;
import scala.Option;
import scala.Tuple2;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** The Scala module refuses the app's newer Jackson. */
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    ObjectMapper mapper = new ObjectMapper().registerModule(new DefaultScalaModule());
    var orders = CollectionConverters.asScala(List.of(new Order(2, "tea"), new Order(3, "rice")));
    String json = mapper.writeValueAsString(orders.toList());
    say("written", json);
    say("read", mapper.readValue(json, new TypeReference<Seq<Order>>() {}).mkString(" "));
    say("tuple", mapper.writeValueAsString(new Tuple2<>("north", Option.apply(4))));
    say("absent", mapper.readValue("null", new TypeReference<Option<Order>>() {}));
    say("own tree", new ObjectMapper().readTree("[1,2]").size());
    own(ObjectMapper.class);
    end();
  }
}
