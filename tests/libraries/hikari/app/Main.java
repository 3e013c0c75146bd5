package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.sql.Connection;

/**
 * Its config file names the app's data source class, and it reports to an optional library of the
 * app.
 */
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    HikariConfig config = new HikariConfig("/pool.properties");
    MeterRegistry meters = new SimpleMeterRegistry();
    config.setMetricRegistry(meters);
    try (HikariDataSource pool = new HikariDataSource(config);
        Connection connection = pool.getConnection()) {
      say(
          "driver",
          connection.unwrap(org.h2.jdbc.JdbcConnection.class).getMetaData().getDriverName());
      say(
          "acquired",
          meters.get("hikaricp.connections.acquire").tag("pool", "shop").timer().count());
    }
    end("com.zaxxer");
  }
}
