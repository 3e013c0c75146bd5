package menu;

import org.raml.model.Raml;
import org.raml.parser.visitor.RamlDocumentBuilder;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;

/** Needs SnakeYAML 2 itself, and an abandoned RAML parser that needs SnakeYAML 1. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    LoaderOptions noTags = new LoaderOptions();
    noTags.setTagInspector(tag -> false);
    Object drinks = new Yaml(noTags).load("[tea, coffee]");
    System.out.println("SnakeYAML read " + drinks);
    Raml api = new RamlDocumentBuilder().build("#%RAML 0.8\ntitle: Menu\n/tea:\n  get:\n", "");
    System.out.println("The RAML parser read " + api.getResources().keySet());
  }
}
