package app;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.data.redis.connection.RedisStandaloneConfiguration;
import org.springframework.data.redis.connection.jedis.JedisConnectionFactory;
import org.springframework.data.redis.core.StringRedisTemplate;

@SpringBootApplication
public class Main {
  @Bean
  JedisConnectionFactory connections() throws Exception {
    return new JedisConnectionFactory(
        new RedisStandaloneConfiguration("127.0.0.1", TinyRedis.start()));
  }

  public static void main(String[] args) throws Exception {
    try (ConfigurableApplicationContext context = SpringApplication.run(Main.class, args)) {
      var values = context.getBean(StringRedisTemplate.class).opsForValue();
      values.set("colour", "teal");
      System.out.println("OK colour " + values.get("colour"));
    }
    System.exit(0);
  }
}
