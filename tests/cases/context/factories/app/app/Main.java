package app;

public final class Main {
  public static void main(String[] args) throws Exception {
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    plugin.Factories.report(args.length);
    boolean scripting =
        new javax.script.ScriptEngineManager()
            .getEngineFactories()
            .toString()
            .contains("private engine");
    System.out.println(
        "app: "
            + javax.xml.stream.XMLInputFactory.newInstance().getClass().getSimpleName()
            + " "
            + scripting);
    System.out.println(
        "unchanged: " + before.equals(Thread.currentThread().getContextClassLoader()));
  }
}
