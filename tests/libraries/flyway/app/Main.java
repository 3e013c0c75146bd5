package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import java.util.Map;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.MigrationInfo;

/** Scans the app's folders for migrations in SQL and in Java, and for a callback. */
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    Flyway flyway =
        Flyway.configure()
            .dataSource("jdbc:h2:mem:d;DB_CLOSE_DELAY=-1", "sa", "")
            .placeholders(Map.of("item", "tea"))
            .load();
    say("applied", flyway.migrate().migrationsExecuted);
    for (MigrationInfo migration : flyway.info().applied()) {
      say(
          migration.getVersion().toString(),
          migration.getDescription() + " " + migration.getType());
    }
    try (var rows =
        flyway
            .getConfiguration()
            .getDataSource()
            .getConnection()
            .createStatement()
            .executeQuery("select item from orders order by 1")) {
      while (rows.next()) {
        say("row", rows.getString(1));
      }
    }
    end("org.flywaydb");
  }
}
