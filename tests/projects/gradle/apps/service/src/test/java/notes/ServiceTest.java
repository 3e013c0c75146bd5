package notes;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.ApplicationContext;

@SpringBootTest
class ServiceTest {
  @Test
  void runsIsolated(ApplicationContext context) throws SQLException {
    assertEquals("service: 1 note, UP, H2 isolated", Main.report(context));
  }
}
