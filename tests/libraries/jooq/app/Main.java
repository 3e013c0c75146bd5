package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;
import static org.jooq.impl.DSL.*;

import java.sql.DriverManager;
import org.jooq.DSLContext;
import org.jooq.ExecuteListener;
import org.jooq.impl.DSL;

/** Rows become beans, records and proxies, and JSON goes through the app's Jackson if present. */
public class Main {
  public record Line(int id, String item) {}

  public interface View {
    String getItem();

    void setItem(String item);
  }

  public static void main(String[] args) throws Exception {
    start();
    DSLContext sql =
        DSL.using(
            DSL.using(DriverManager.getConnection("jdbc:h2:mem:d"))
                .configuration()
                .derive(ExecuteListener.onExecuteStart(it -> say("sql", it.sql()))));
    sql.execute("create table orders(id int, item varchar(9))");
    sql.transaction(
        it ->
            it.dsl()
                .insertInto(table("orders"), field("id"), field("item"))
                .values(2, "tea")
                .execute());
    var rows =
        sql.select(field("id", Integer.class), field("item", String.class)).from("orders").fetch();
    say(
        "rows",
        rows.into(Order.class)
            + " "
            + rows.into(Line.class)
            + " "
            + rows.into(View.class).get(0).getItem());
    say(
        "json column",
        sql.select(val(org.jooq.JSON.json("{\"order_id\":7}"))).fetchOne().get(0, Order.class));
    end("org.jooq");
  }
}
