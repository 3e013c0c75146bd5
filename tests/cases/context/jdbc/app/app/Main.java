package app;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.TreeMap;

public final class Main {
  public static void main(String[] args) throws SQLException {
    Map<String, String> versions = new TreeMap<>();
    for (String user : args) {
      try (Connection connection = connect(user)) {
        versions.put(
            user,
            connection.getMetaData().getDriverName().substring(0, 2)
                + " "
                + connection.getMetaData().getDriverMajorVersion());
      }
    }
    System.out.println(versions);
  }

  private static Connection connect(String user) throws SQLException {
    switch (user) {
      case "store":
        return plugin.Store.connect();
      case "pool":
        return pool.Pool.connect("jdbc:h2:mem:pooled");
      case "exported":
        return DriverManager.getConnection("jdbc:hsqldb:mem:x", "sa", "");
      default:
        return DriverManager.getConnection("jdbc:h2:mem:app");
    }
  }
}
