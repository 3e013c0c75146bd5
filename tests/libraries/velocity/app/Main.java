package app;

import static app.Support.end;
import static app.Support.resource;
import static app.Support.say;
import static app.Support.start;

import java.io.StringWriter;
import java.util.List;
import java.util.Properties;
import org.apache.velocity.VelocityContext;
import org.apache.velocity.app.VelocityEngine;
import org.apache.velocity.app.event.ReferenceInsertionEventHandler;
import org.apache.velocity.context.Context;

/** Loads templates from the class path, and an event handler that its settings name. */
public class Main {
  public static class Brackets implements ReferenceInsertionEventHandler {
    @Override
    public Object referenceInsert(Context context, String reference, Object value) {
      return "[" + value + "]";
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    Properties settings = new Properties();
    settings.load(resource("velocity.properties"));
    VelocityEngine engine = new VelocityEngine(settings);
    VelocityContext context = new VelocityContext();
    context.put("orders", List.of(new Order(1, "jam"), new Order(2, "tea")));
    StringWriter out = new StringWriter();
    engine.getTemplate("orders.vm").merge(context, out);
    say("page", out.toString().trim());
    end("org.apache.velocity");
  }
}
