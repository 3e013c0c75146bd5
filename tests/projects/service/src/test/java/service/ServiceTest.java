package service;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;

@SpringBootTest
class ServiceTest {
  @Autowired private DataSource database;

  @Test
  void theDriverIsInItsPlugin() throws SQLException {
    try (Connection pooled = database.getConnection()) {
      assertEquals("plugin h2", pooled.unwrap(Connection.class).getClass().getClassLoader() + "");
    }
  }
}
