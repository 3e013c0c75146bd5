package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import org.mozilla.javascript.Context;
import org.mozilla.javascript.EcmaError;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;
import org.mozilla.javascript.annotations.JSFunction;

/** Scripts reach the app's classes by name, and extend one through a generated adapter. */
public class Main {
  public abstract static class Pricing {
    public abstract int price(Order order);
  }

  public static class Counter extends ScriptableObject {
    private static final long serialVersionUID = 1;
    private int count;

    @Override
    public String getClassName() {
      return "Counter";
    }

    @JSFunction
    public int next() {
      return ++count;
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    try (Context context = Context.enter()) {
      Scriptable scope = context.initStandardObjects();
      ScriptableObject.defineClass(scope, Counter.class);
      say(
          "by name",
          context.evaluateString(
              scope, "new Packages.app.Order(new Counter().next(), 'tea') + ''", "a", 1, null));
      Object adapter =
          context.evaluateString(
              scope,
              "new JavaAdapter(Packages.app.Main.Pricing, {price: o => o.id * 10})",
              "b",
              1,
              null);
      say("price", ((Pricing) Context.jsToJava(adapter, Pricing.class)).price(new Order(2, "tea")));
      try {
        context.evaluateString(scope, "missing()", "c", 1, null);
      } catch (EcmaError e) {
        say("error", e.getErrorMessage());
      }
    }
    end();
  }
}
