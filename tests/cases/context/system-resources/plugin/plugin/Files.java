package plugin;

import java.io.IOException;
import java.util.Collections;
import java.util.Scanner;

public final class Files {
  public static String report() throws IOException {
    try (Scanner own = new Scanner(ClassLoader.getSystemResourceAsStream("own.txt"), "UTF-8")) {
      int settings = Collections.list(ClassLoader.getSystemResources("settings.txt")).size();
      return own.next() + " " + settings + " " + ClassLoader.getSystemResource("absent.txt");
    }
  }
}
