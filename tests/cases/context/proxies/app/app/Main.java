package app;

import com.google.common.collect.ImmutableList;

public final class Main {
  public interface Catalog {
    ImmutableList<String> names();
  }

  interface Quiet {
    String say();
  }

  public static void main(String[] args) {
    ImmutableList<String> names = ImmutableList.of("a");
    Catalog catalog = plugin.Proxies.make(Catalog.class, names);
    boolean oneClass =
        catalog.getClass().equals(plugin.Proxies.make(Catalog.class, names).getClass());
    System.out.println(
        catalog.names()
            + " "
            + plugin.Proxies.makeInOwnLoader(Catalog.class, names).names()
            + " "
            + plugin.Proxies.make(Quiet.class, "quiet").say()
            + ", one class: "
            + oneClass);
  }
}
