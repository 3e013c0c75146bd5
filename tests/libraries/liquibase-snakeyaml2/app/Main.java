package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.say;
import static app.Support.start;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import liquibase.Contexts;
import liquibase.Liquibase;
import liquibase.change.custom.CustomTaskChange;
import liquibase.database.Database;
import liquibase.database.jvm.JdbcConnection;
import liquibase.exception.ValidationErrors;
import liquibase.resource.ClassLoaderResourceAccessor;
import liquibase.resource.ResourceAccessor;

/** A scanned folder of change logs, and a change that is one of the app's classes. */
public class Main {
  public static class Seed implements CustomTaskChange {
    @Override
    public void execute(Database database) {
      say("custom change", database.getShortName());
    }

    @Override
    public String getConfirmationMessage() {
      return "seeded";
    }

    @Override
    public void setUp() {}

    @Override
    public void setFileOpener(ResourceAccessor files) {}

    @Override
    public ValidationErrors validate(Database database) {
      return new ValidationErrors();
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    Connection connection = DriverManager.getConnection("jdbc:h2:mem:d");
    new Liquibase(
            "db/changelog.xml", new ClassLoaderResourceAccessor(), new JdbcConnection(connection))
        .update(new Contexts());
    ResultSet rows =
        connection.createStatement().executeQuery("select id from databasechangelog order by 1");
    while (rows.next()) say("applied", rows.getString(1));
    say("own yaml", new org.yaml.snakeyaml.Yaml().dump(java.util.List.of(1, 2)).trim());
    own(org.yaml.snakeyaml.Yaml.class);
    end();
  }
}
