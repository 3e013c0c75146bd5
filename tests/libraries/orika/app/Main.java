package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import java.util.List;
import ma.glasnost.orika.CustomMapper;
import ma.glasnost.orika.MappingContext;
import ma.glasnost.orika.impl.DefaultMapperFactory;

/** Mappers between the app's classes are generated at run time, and call the app's code. */
public class Main {
  public static class Line {
    public String number;
    public String item;
    public String label;
  }

  public static class Labels extends CustomMapper<Order, Line> {
    @Override
    public void mapAtoB(Order order, Line line, MappingContext context) {
      line.label = order.getId() + " x " + order.getItem();
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    var factory = new DefaultMapperFactory.Builder().build();
    factory
        .classMap(Order.class, Line.class)
        .field("id", "number")
        .byDefault()
        .customize(new Labels())
        .register();
    var mapper = factory.getMapperFacade();
    for (Line line :
        mapper.mapAsList(List.of(new Order(2, "tea"), new Order(3, "rice")), Line.class)) {
      say("line", line.number + " " + line.item + " " + line.label);
      say("back", mapper.map(line, Order.class));
    }
    end("ma.glasnost");
  }
}
