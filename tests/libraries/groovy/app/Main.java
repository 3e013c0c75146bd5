package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import groovy.lang.Binding;
import groovy.lang.GroovyShell;
import java.util.HashMap;
import java.util.Map;
import javax.script.ScriptEngineManager;

/**
 * Scripts implement the app's interface, and use an add-on, an extension module and a script of the
 * app.
 */
public class Main {
  public interface Pricing {
    int price(Order order);
  }

  public static class Extras {
    public static String shout(Order self) {
      return self.getItem() + "!";
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    GroovyShell shell =
        new GroovyShell(new Binding(new HashMap<>(Map.of("order", new Order(2, "tea")))));
    say("json", shell.evaluate("groovy.json.JsonOutput.toJson([item: order.shout()])"));
    say("price", ((Pricing) shell.evaluate("new scripts.Flat()")).price(new Order(2, "tea")));
    say(
        "engine",
        new ScriptEngineManager()
            .getEngineByName("groovy")
            .eval("new app.Order(id: 3, item: 'jam')"));
    end();
  }
}
