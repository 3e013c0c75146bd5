package app;

public final class Main {
  public static void main(String[] args) throws Exception {
    System.out.println(plugin.Files.report());
  }
}
