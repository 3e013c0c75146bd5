package menu;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;

/** Needs SnakeYAML 2 itself, and a Jackson that needs SnakeYAML 1. */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws IOException {
    LoaderOptions noTags = new LoaderOptions();
    noTags.setTagInspector(tag -> false);
    Object drinks = new Yaml(noTags).load("[tea, coffee]");
    System.out.println("SnakeYAML read " + drinks);
    System.out.println("Jackson read " + new YAMLMapper().readTree("tea: 3"));
  }
}
