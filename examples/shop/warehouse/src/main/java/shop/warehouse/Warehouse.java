package shop.warehouse;

import org.apache.dubbo.config.spring.context.annotation.EnableDubbo;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** The RPC provider. */
@SpringBootApplication
@EnableDubbo
public class Warehouse {
  public static void main(String[] args) {
    SpringApplication.run(Warehouse.class, args);
  }
}
