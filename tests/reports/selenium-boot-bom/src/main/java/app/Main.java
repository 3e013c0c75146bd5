package app;

import java.util.Optional;
import org.openqa.selenium.devtools.v120.target.Target;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

@SpringBootApplication
public class Main {
  public static void main(String[] a) throws Exception {
    SpringApplication.run(Main.class, a);
    // The first command of a DevTools session. It is only built, so no browser is needed.
    System.out.println("OK " + Target.getTargets(Optional.empty()).getMethod());
    System.exit(0);
  }
}
