package app;

import static app.Support.end;
import static app.Support.resource;
import static app.Support.say;
import static app.Support.start;

import com.querydsl.core.QueryException;
import com.querydsl.core.types.Projections;
import com.querydsl.core.types.dsl.Expressions;
import com.querydsl.sql.Configuration;
import com.querydsl.sql.H2Templates;
import com.querydsl.sql.SQLQueryFactory;
import java.util.Properties;
import org.apache.commons.dbcp2.BasicDataSourceFactory;

/** Queries fill the app's beans, over a pool that loads the app's driver by name. */
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    Properties settings = new Properties();
    settings.load(resource("pool.properties"));
    try (var pool = BasicDataSourceFactory.createDataSource(settings)) {
      try (var connection = pool.getConnection();
          var statement = connection.createStatement()) {
        statement.execute(
            "create table orders as select cast(x as int) id, 'tea' || x item from system_range(1,"
                + " 4)");
      }
      var queries = new SQLQueryFactory(new Configuration(new H2Templates()), pool);
      var orders = Expressions.path(Order.class, "orders");
      var id = Expressions.numberPath(Integer.class, orders, "id");
      var item = Expressions.stringPath(orders, "item");
      var query = queries.select(Projections.bean(Order.class, id, item)).from(orders);
      say("orders", query.where(id.gt(2)).orderBy(id.desc()).fetch());
      say("pool", pool.getNumActive() + " of " + pool.getMaxTotal());
      say("price", queries.select(Expressions.stringPath(orders, "price")).from(orders).fetch());
    } catch (QueryException e) {
      say("failed", e.getCause().getClass().getSimpleName());
    }
    end();
  }
}
