package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;

/** A driver that needs SLF4J 2 must run, and log, in an app on SLF4J 1.7. */
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite::memory:");
        ResultSet rows = connection.createStatement().executeQuery("select 42")) {
      rows.next();
      say("answer", rows.getInt(1));
    }
    end("org.sqlite");
  }
}
