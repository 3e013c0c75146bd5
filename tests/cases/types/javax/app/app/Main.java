package app;

public final class Main {
  public static void main(String[] args) throws Exception {
    System.out.println(plugin.Xml.loaders() + ", " + javax.inject.Named.class.getClassLoader());
  }
}
