package shop.web;

import io.pandora.launcher.PandoraBootstrap;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** Takes orders over HTTP. */
@SpringBootApplication
public class Shop {
  public static void main(String[] args) {
    PandoraBootstrap.run(args);
    SpringApplication.run(Shop.class, args);
    PandoraBootstrap.markStartupAndWait();
  }
}
