package app;

public final class Main {
  public static void main(String[] args) throws ClassNotFoundException {
    ClassLoader loader = plugin.Work.class.getClassLoader();
    System.out.println(
        "boot: "
            + (loader.loadClass("javax.inject.Named").getClassLoader() == null)
            + ", one copy: "
            + loader.loadClass("agent.Agent").equals(Class.forName("agent.Agent"))
            + ", resource: "
            + (loader.getResource("agent/Agent.class") != null));
  }
}
