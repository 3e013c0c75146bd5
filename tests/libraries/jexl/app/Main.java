package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import java.util.Map;
import org.apache.commons.jexl3.JexlBuilder;
import org.apache.commons.jexl3.JexlEngine;
import org.apache.commons.jexl3.MapContext;
import org.apache.commons.jexl3.introspection.JexlPermissions;

/** Scripts construct the app's classes by name, and call its functions. */
public class Main {
  public static class Tools {
    public String shout(String text) {
      return text + "!";
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    JexlEngine jexl =
        new JexlBuilder()
            .permissions(JexlPermissions.RESTRICTED.compose("app.*"))
            .namespaces(Map.of("tools", new Tools()))
            .strict(true)
            .create();
    say(
        "value",
        jexl.createScript("var order = new('app.Order', id, 'tea'); tools:shout(order.item)", "id")
            .execute(new MapContext(), 2));
    say("engine", new javax.script.ScriptEngineManager().getEngineByName("jexl3").eval("3 + 4"));
    end();
  }
}
