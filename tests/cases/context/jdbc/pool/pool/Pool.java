package pool;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;

public final class Pool {
  public static Connection connect(String url) throws SQLException {
    HikariDataSource source = new HikariDataSource();
    source.setJdbcUrl(url);
    return source.getConnection();
  }
}
