package notes;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.actuate.health.HealthEndpoint;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.info.BuildProperties;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.util.ClassUtils;

@SpringBootApplication
public class Main {
  public static void main(String[] args) throws SQLException {
    // Not in application.properties, so that a launch which loses that file opens no other address.
    System.setProperty("server.address", "127.0.0.1");
    System.setProperty("server.port", "0");
    System.setProperty("spring.devtools.livereload.enabled", "false");
    System.setProperty("spring.devtools.restart.enabled", "false");
    try (ConfigurableApplicationContext context = SpringApplication.run(Main.class, args)) {
      System.out.println(report(context));
      String devTools = "org.springframework.boot.devtools.RemoteSpringApplication";
      System.out.println("DevTools: " + ClassUtils.isPresent(devTools, null));
    }
  }

  static String report(ApplicationContext context) throws SQLException {
    Notes notes = context.getBean(Notes.class);
    notes.save(new Note());
    try (Connection pooled = context.getBean(DataSource.class).getConnection()) {
      ClassLoader driver = pooled.unwrap(Connection.class).getClass().getClassLoader();
      return String.format(
          "%s: %d note, %s, H2 %s",
          context.getBean(BuildProperties.class).getArtifact(),
          notes.count(),
          context.getBean(HealthEndpoint.class).health().getStatus(),
          driver == Main.class.getClassLoader() ? "flat" : "isolated");
    }
  }
}
