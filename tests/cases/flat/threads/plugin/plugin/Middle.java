package plugin;

public class Middle extends app.Main.Bottom {
  public static class Top extends app.Main.Upper {}

  public static class Late {}
}
