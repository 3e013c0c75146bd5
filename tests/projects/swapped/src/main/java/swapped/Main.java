package swapped;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.Manifest;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.info.BuildProperties;
import org.springframework.boot.system.ApplicationHome;
import org.springframework.context.ConfigurableApplicationContext;

/** Prints what depends on the way that it was packed. */
@SpringBootApplication
public class Main {
  public static void main(String[] args) throws IOException {
    try (ConfigurableApplicationContext context = SpringApplication.run(Main.class, args)) {
      show("greeting", context.getEnvironment().getProperty("greeting"));
      show("build info", context.getBean(BuildProperties.class).getVersion());
      show("devtools", context.getEnvironment().getPropertySources().contains("devtools"));
    }
    show("thread", Thread.currentThread().getName());
    show("version", Main.class.getPackage().getImplementationVersion());
    show("build number", buildNumbers());
    show("home", new ApplicationHome(Main.class).getDir().getName());
    show("home of the main class", new ApplicationHome().getDir().getName());
    Module base = Object.class.getModule();
    show("opens", base.isOpen("java.nio", Main.class.getModule()));
    show("exports", base.isExported("sun.security.x509", Main.class.getModule()));
    show("provided", Main.class.getResource("/org/h2/Driver.class") != null);
    show("lombok", Main.class.getResource("/lombok/Data.class") != null);
  }

  private static Set<String> buildNumbers() throws IOException {
    Set<String> numbers = new TreeSet<>();
    ClassLoader loader = Main.class.getClassLoader();
    for (URL url : Collections.list(loader.getResources("META-INF/MANIFEST.MF"))) {
      try (InputStream in = url.openStream()) {
        String number = new Manifest(in).getMainAttributes().getValue("Shop-Build");
        if (number != null) {
          numbers.add(number);
        }
      }
    }
    return numbers;
  }

  private static void show(String what, Object value) {
    System.out.println("> " + what + ": " + value);
  }
}
