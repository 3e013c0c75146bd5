package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.say;
import static app.Support.start;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import org.apache.calcite.adapter.java.ReflectiveSchema;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.impl.ScalarFunctionImpl;
import org.codehaus.janino.ExpressionEvaluator;

/** Compiles queries to code that names the app's classes, with a Janino newer than the app's. */
public class Main {
  public static class Line {
    public int id = 2;
    public String item = "tea";
  }

  public static class Shop {
    public final Line[] lines = {new Line()};
  }

  public static String shout(String text) {
    return text + "!";
  }

  public static void main(String[] args) throws Exception {
    start();
    try (Connection connection = DriverManager.getConnection("jdbc:calcite:lex=JAVA")) {
      SchemaPlus root = connection.unwrap(CalciteConnection.class).getRootSchema();
      root.add("shop", new ReflectiveSchema(new Shop()));
      root.add("shout", ScalarFunctionImpl.create(Main.class, "shout"));
      ResultSet rows =
          connection
              .createStatement()
              .executeQuery("select shout(item) from shop.lines where id > 1");
      while (rows.next()) {
        say("row", rows.getString(1));
      }
    }
    ExpressionEvaluator sum = new ExpressionEvaluator();
    sum.cook("3 + 4");
    say("own janino", sum.evaluate(new Object[0]));
    own(ExpressionEvaluator.class);
    end();
  }
}
