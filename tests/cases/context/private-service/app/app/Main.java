package app;

public final class Main {
  public static void main(String[] args) {
    System.out.println(plugin.Api.providers());
  }
}
