package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import com.vladsch.flexmark.html.HtmlRenderer;
import com.vladsch.flexmark.parser.Parser;
import io.pebbletemplates.pebble.PebbleEngine;
import io.pebbletemplates.pebble.error.AttributeNotFoundException;
import java.io.StringWriter;
import java.util.Map;
import org.owasp.html.Sanitizers;

/** A page from templates on the class path, with a review that is Markdown and gets cleaned. */
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    var markdown = Parser.builder().build().parse("**Good** &amp; <marquee>cheap</marquee>");
    String html = HtmlRenderer.builder().build().render(markdown);
    String review = Sanitizers.FORMATTING.and(Sanitizers.BLOCKS).sanitize(html).trim();
    say("review", review);
    PebbleEngine engine = new PebbleEngine.Builder().strictVariables(true).build();
    Map<String, Object> model = Map.of("order", new Order(2, "tea & milk"), "review", review);
    StringWriter page = new StringWriter();
    engine.getTemplate("templates/order.peb").evaluate(page, model);
    say("page", page.toString().trim());
    try {
      engine.getLiteralTemplate("{{ order.price }}").evaluate(new StringWriter(), model);
    } catch (AttributeNotFoundException e) {
      say("missing", e.getAttributeName());
    }
    end();
  }
}
