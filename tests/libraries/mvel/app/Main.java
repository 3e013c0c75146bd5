package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.mvel2.MVEL;
import org.mvel2.optimizers.OptimizerFactory;
import org.mvel2.templates.TemplateRuntime;

/**
 * Expressions name the app's classes, and are compiled to bytecode that links against both sides.
 */
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    OptimizerFactory.setDefaultOptimizer("ASM");
    Serializable expression =
        MVEL.compileExpression("new app.Order(order.id + 1, order.item.toUpperCase()).item");
    for (String item : List.of("tea", "jam", "ham")) {
      say(
          "value",
          MVEL.executeExpression(expression, new HashMap<>(Map.of("order", new Order(2, item)))));
    }
    say(
        "template",
        TemplateRuntime.eval(
            "@foreach{it : orders}@{it.item}@end{', '}",
            Map.of("orders", List.of(new Order(1, "jam"), new Order(2, "tea")))));
    end();
  }
}
