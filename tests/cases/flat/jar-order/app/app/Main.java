package app;

import java.io.File;
import java.net.URISyntaxException;
import java.net.URL;

public final class Main {
  public static void main(String[] args) throws URISyntaxException {
    URL guava =
        com.google.common.base.Joiner.class.getProtectionDomain().getCodeSource().getLocation();
    System.out.println(lib.Which.jar() + " " + new File(guava.toURI()).getName());
  }
}
