package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.say;
import static app.Support.start;

import com.google.common.base.Joiner;
import com.hubspot.jinjava.Jinjava;
import com.hubspot.jinjava.lib.fn.ELFunctionDefinition;
import com.hubspot.jinjava.loader.ClasspathResourceLocator;
import java.util.List;
import java.util.Map;

/** The app's Guava is too old for Jinjava, which calls the app's getters and functions. */
public class Main {
  public static String label(String item) {
    return "[" + item + "]";
  }

  public static void main(String[] args) throws Exception {
    start();
    Jinjava jinjava = new Jinjava();
    jinjava.setResourceLocator(new ClasspathResourceLocator());
    jinjava
        .getGlobalContext()
        .registerFunction(
            new ELFunctionDefinition("shop", "label", Main.class, "label", String.class));
    var model = Map.of("orders", List.of(new Order(2, "tea"), new Order(3, "rice")));
    say("list", jinjava.render("{% include 'orders.jinja' %}", model).trim());
    say("json", jinjava.render("{{ orders[0]|tojson }}", model));
    say("error", jinjava.renderForResult("{% nothing %}", model).getErrors().get(0).getReason());
    say("own guava", Joiner.on('+').join(List.of(1, 2)));
    own(Joiner.class);
    end();
  }
}
