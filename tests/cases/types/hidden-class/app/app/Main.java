package app;

public final class Main {
  public static void main(String[] args) {
    ask(Main.class, "com.google.common.base.Joiner");
    ask(plugin.Api.class, "app.Main", "javax.inject.Named");
    ask(Main.class, "no.Such", "io.pandora.launcher.SarLauncher", "io.pandora.container.Container");
  }

  private static void ask(Class<?> asker, String... names) {
    for (String name : names) {
      try {
        System.out.println("found " + asker.getClassLoader().loadClass(name));
      } catch (ClassNotFoundException e) {
        System.out.println(e.getMessage());
      }
    }
  }
}
