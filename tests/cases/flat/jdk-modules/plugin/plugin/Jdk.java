package plugin;

import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;

public final class Jdk {
  public static ClassLoader contextLoader() {
    return Thread.currentThread().getContextClassLoader();
  }

  public static void report(ClassLoader loader) throws Exception {
    System.out.println(
        loader.loadClass("com.sun.source.tree.Tree")
            + " "
            + loader.getResource("com/sun/source/tree/Tree.class"));
    Set<String> tools = new TreeSet<>();
    for (Object tool : ServiceLoader.load(loader.loadClass("java.util.spi.ToolProvider"), loader)) {
      tools.add(tool.getClass().getName());
    }
    System.out.println(
        tools + " " + ServiceLoader.load(javax.tools.JavaCompiler.class).iterator().hasNext());
  }
}
