package app;

public final class Main {
  public static void main(String[] args) throws Exception {
    plugin.Jdk.report(Main.class.getClassLoader());
    plugin.Jdk.report(plugin.Jdk.class.getClassLoader());
    plugin.Jdk.report(plugin.Jdk.contextLoader());
  }
}
