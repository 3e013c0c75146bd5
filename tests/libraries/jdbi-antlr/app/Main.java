package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.say;
import static app.Support.start;

import java.util.List;
import org.antlr.v4.runtime.CharStreams;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.sqlobject.config.RegisterBeanMapper;
import org.jdbi.v3.sqlobject.customizer.Bind;
import org.jdbi.v3.sqlobject.customizer.BindBean;
import org.jdbi.v3.sqlobject.locator.UseClasspathSqlLocator;
import org.jdbi.v3.sqlobject.statement.SqlQuery;
import org.jdbi.v3.sqlobject.statement.SqlUpdate;

/** SQL objects and SQL files, with a generated lexer that the app's newer ANTLR cannot read. */
public class Main {
  @RegisterBeanMapper(Order.class)
  public interface Orders {
    @SqlUpdate("insert into orders values(:id, :item)")
    void add(@BindBean Order order);

    @SqlQuery
    @UseClasspathSqlLocator
    List<Order> find(@Bind("item") String item);
  }

  public static void main(String[] args) throws Exception {
    start();
    Jdbi jdbi = Jdbi.create("jdbc:h2:mem:d;DB_CLOSE_DELAY=-1").installPlugins();
    jdbi.useHandle(handle -> handle.execute("create table orders(id int, item varchar(9))"));
    Orders orders = jdbi.onDemand(Orders.class);
    orders.add(new Order(2, "tea"));
    say("found", orders.find("tea"));
    say("own antlr", CharStreams.fromString("abc").size());
    own(CharStreams.class);
    end();
  }
}
