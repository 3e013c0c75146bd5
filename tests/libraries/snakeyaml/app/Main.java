package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import java.time.LocalDate;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.AbstractConstruct;
import org.yaml.snakeyaml.constructor.Constructor;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.Tag;

/** Tags name the app's classes, and a subclass reaches the constructor's protected members. */
public class Main {
  static class Days extends Constructor {
    Days(LoaderOptions options) {
      super(options);
      yamlConstructors.put(
          new Tag("!day"),
          new AbstractConstruct() {
            @Override
            public Object construct(Node node) {
              return LocalDate.parse(constructScalar((ScalarNode) node));
            }
          });
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    LoaderOptions options = new LoaderOptions();
    options.setTagInspector(tag -> tag.getClassName().startsWith("app."));
    Object read =
        new Yaml(new Days(options)).load("[!!app.Order {id: 2, item: tea}, !day 2020-01-02]");
    say("read", read);
    say("written", new Yaml().dump(new Order(2, "tea")).trim());
    end();
  }
}
