package plugin;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import javax.xml.stream.XMLInputFactory;

public final class Factories {
  @SuppressWarnings("BanJNDI") // The lookup is the call under test, and our own factory answers it.
  public static void report(int zero) throws Exception {
    Supplier<XMLInputFactory> reference = XMLInputFactory::newInstance;
    System.out.println(
        "plugin: "
            + XMLInputFactory.newInstance().getClass().getSimpleName()
            + " "
            + reference.get().getClass().getSimpleName());
    // The branch puts a stack map frame between `new` and the constructor.
    List<Callable<?>> ways =
        Arrays.asList(
            InitialContext::new,
            () -> new InitialContext().lookup("x"),
            () -> new InitialContext(zero == 0 ? new Properties() : null));
    List<String> answers = new ArrayList<>();
    for (Callable<?> way : ways) {
      try {
        answers.add(String.valueOf(way.call()));
      } catch (NamingException e) {
        answers.add(e.getMessage());
      }
    }
    System.out.println("naming: " + answers);
    System.out.println(
        "scripting: "
            + new javax.script.ScriptEngineManager()
                .getEngineFactories()
                .toString()
                .contains("private engine"));
  }
}
