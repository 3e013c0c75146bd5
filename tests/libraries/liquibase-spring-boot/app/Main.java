package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.say;
import static app.Support.start;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.jdbc.core.JdbcTemplate;
import org.yaml.snakeyaml.Yaml;

/** The app never names Liquibase: Spring Boot finds it, and reads its own YAML with SnakeYAML 2. */
@SpringBootApplication
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    try (var context = SpringApplication.run(Main.class, args)) {
      say(
          "rows",
          context
              .getBean(JdbcTemplate.class)
              .queryForObject("select count(*) from part", Integer.class));
    }
    own(Yaml.class);
    end();
  }
}
