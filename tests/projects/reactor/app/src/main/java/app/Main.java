package app;

import io.pandora.launcher.PandoraBootstrap;
import java.util.List;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

@SpringBootApplication
public class Main {
  public static void main(String[] args) {
    PandoraBootstrap.run(args);
    System.out.println(SpringApplication.run(Main.class, args).getBean(Report.class).text());
    if (args.length > 0) {
      System.out.println(List.of(args) + " " + System.getProperty("word"));
    }
  }
}
