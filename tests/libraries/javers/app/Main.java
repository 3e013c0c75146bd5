package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import java.util.List;
import org.javers.core.Javers;
import org.javers.core.JaversBuilder;
import org.javers.core.metamodel.annotation.DiffIgnore;
import org.javers.core.metamodel.annotation.Id;
import org.javers.repository.jql.QueryBuilder;

/** An audit trail of the app's entities, which are compared field by field. */
public class Main {
  public static class Basket {
    @Id public String owner = "ann";
    @DiffIgnore public int views;
    public List<Order> orders = List.of(new Order(2, "tea"));
  }

  public static void main(String[] args) throws Exception {
    start();
    Javers javers = JaversBuilder.javers().build();
    Basket basket = new Basket();
    javers.commit("ann", basket);
    basket.views++;
    basket.orders = List.of(new Order(2, "rice"));
    say("changes", javers.commit("bob", basket).getChanges());
    say(
        "diff",
        javers.getJsonConverter().toJson(javers.compare(new Basket(), basket)).lines().count());
    var query = QueryBuilder.byInstanceId("ann", Basket.class).withChildValueObjects().build();
    for (var shadow : javers.<Basket>findShadows(query)) {
      say(shadow.getCommitMetadata().getAuthor(), shadow.get().orders);
    }
    end("org.javers");
  }
}
