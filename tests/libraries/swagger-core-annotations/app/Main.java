package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.say;
import static app.Support.start;

import io.swagger.v3.core.converter.ModelConverters;
import io.swagger.v3.core.util.Json;
import io.swagger.v3.core.util.Yaml;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.TreeMap;

/** The app's older annotations lack members that the model resolver reads. */
public class Main {
  @Schema(description = "A box on its way")
  public static class Parcel {
    @Schema(description = "Grams", minimum = "1", example = "250")
    public int weight;

    public List<Order> orders;
  }

  public static void main(String[] args) throws Exception {
    start();
    var models = new TreeMap<>(ModelConverters.getInstance().readAll(Parcel.class));
    say("models", models.keySet());
    say("json", Json.mapper().writeValueAsString(models.get("Parcel")));
    say("yaml", Yaml.pretty(models.get("Order")).lines().map(String::trim).sorted().toList());
    say("own annotation", Parcel.class.getAnnotation(Schema.class).description());
    own(Schema.class);
    end();
  }
}
