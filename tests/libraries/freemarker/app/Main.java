package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import freemarker.core.Environment;
import freemarker.template.Configuration;
import freemarker.template.TemplateException;
import freemarker.template.TemplateExceptionHandler;
import freemarker.template.TemplateMethodModelEx;
import java.io.StringWriter;
import java.io.Writer;
import java.util.List;
import java.util.Map;

/**
 * Settings and templates name the app's classes and files. It logs to an SLF4J that it does not
 * declare.
 */
public class Main {
  public static class Shout implements TemplateMethodModelEx {
    @Override
    public Object exec(@SuppressWarnings("rawtypes") List arguments) {
      return arguments.get(0) + "!";
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    Configuration config = new Configuration(Configuration.VERSION_2_3_32);
    config.setClassForTemplateLoading(Main.class, "/templates");
    config.setSetting("template_exception_handler", "app.Main$Lenient()");
    StringWriter out = new StringWriter();
    config.getTemplate("order.ftlh").process(Map.of("order", new Order(2, "<tea>")), out);
    say("page", out.toString().trim());
    end("freemarker");
  }

  public static class Lenient implements TemplateExceptionHandler {
    @Override
    public void handleTemplateException(
        TemplateException error, Environment environment, Writer out) {
      say("handled", error.getBlamedExpressionString());
    }
  }
}
