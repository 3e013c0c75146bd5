package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.say;
import static app.Support.start;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.shardingsphere.sharding.api.sharding.standard.PreciseShardingValue;
import org.apache.shardingsphere.sharding.api.sharding.standard.RangeShardingValue;
import org.apache.shardingsphere.sharding.api.sharding.standard.StandardShardingAlgorithm;
import org.yaml.snakeyaml.Yaml;

/** The app's SnakeYAML is too old for ShardingSphere. Both must see one H2 database in memory. */
public class Main {
  private static final String SHARDED = "jdbc:shardingsphere:classpath:parcels.yaml";
  private static final String DIRECT = "jdbc:h2:mem:depot;MODE=MYSQL;DATABASE_TO_UPPER=false";

  /** Only parcels.yaml names this class. It is handed a Range of Guava. */
  public static class ByWeight implements StandardShardingAlgorithm<Integer> {
    @Override
    public String doSharding(Collection<String> shards, PreciseShardingValue<Integer> kilos) {
      return kilos.getValue() < 10 ? "parcel_0" : "parcel_1";
    }

    @Override
    public Collection<String> doSharding(
        Collection<String> shards, RangeShardingValue<Integer> kilos) {
      say("asked for", kilos.getValueRange());
      return shards;
    }
  }

  private static List<Integer> numbers(Connection connection, String query) throws SQLException {
    List<Integer> found = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      while (rows.next()) {
        found.add(rows.getInt(1));
      }
    }
    return found;
  }

  public static void main(String[] args) throws Exception {
    start();
    try (Connection sharded = DriverManager.getConnection(SHARDED);
        Statement statement = sharded.createStatement()) {
      statement.executeUpdate("create table parcel (kilos int not null)");
      statement.executeUpdate("insert into parcel (kilos) values (25), (3), (12), (8)");
      say(
          "merged",
          numbers(sharded, "select kilos from parcel where kilos between 5 and 20 order by kilos"));
      try (Connection direct = DriverManager.getConnection(DIRECT, "sa", "")) {
        say("heavy shard", numbers(direct, "select kilos from parcel_1 order by kilos"));
      }
    }
    say("own yaml", new Yaml().dump(List.of("north", "south")).strip());
    own(Yaml.class);
    end("ShardingSphere-SQL");
  }
}
