package app;

public final class Main {
  public static void main(String[] args) {
    plugin.Client.log();
  }
}
