package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.say;
import static app.Support.start;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.Serializable;
import java.time.LocalDate;
import java.util.List;
import org.yaml.snakeyaml.Yaml;

/** A format whose mapper extends the app's, with modules found as services and types by name. */
public class Main {
  public static class Delivery {
    public LocalDate day;

    @JsonTypeInfo(use = JsonTypeInfo.Id.CLASS)
    public Serializable load;
  }

  public static void main(String[] args) throws Exception {
    start();
    ObjectMapper mapper = new YAMLMapper().findAndRegisterModules();
    Delivery delivery =
        mapper.readValue(
            "day: 2020-01-02\nload: !<app.Order> {order_id: 2, item: tea}", Delivery.class);
    say("read", delivery.day + " " + delivery.load);
    say("written", mapper.writeValueAsString(delivery));
    say("own yaml", new Yaml().dump(List.of(1, 2)).trim());
    own(Yaml.class);
    end();
  }
}
