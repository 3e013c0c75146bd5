package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.say;
import static app.Support.start;

import java.util.Locale;
import java.util.Map;
import ognl.Ognl;
import org.thymeleaf.TemplateEngine;
import org.thymeleaf.context.Context;
import org.thymeleaf.templateresolver.ClassLoaderTemplateResolver;

/** Templates and their messages are the app's resources. The app's OGNL is too new for it. */
public class Main {
  public static String shout(String text) {
    return text + "!";
  }

  public static void main(String[] args) throws Exception {
    start();
    TemplateEngine engine = new TemplateEngine();
    engine.setTemplateResolver(new ClassLoaderTemplateResolver());
    say(
        "page",
        engine
            .process(
                "templates/order.html",
                new Context(Locale.GERMAN, Map.of("order", new Order(2, "tea"))))
            .trim());
    say("own ognl", Ognl.parseExpression("3+4"));
    own(Ognl.class);
    end("org.thymeleaf");
  }
}
