package app;

import java.util.ServiceLoader;

public final class Main extends core.Spi {
  public static void main(String[] args) {
    report();
    System.out.println("app: " + names(ServiceLoader.load(core.Spi.class)));
    System.out.println("app, JDK interface: " + names(ServiceLoader.load(Cloneable.class)));
  }
}
