package plugin;

import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration
public class Beans {
  @Bean
  StringBuilder text() {
    return new StringBuilder();
  }
}
