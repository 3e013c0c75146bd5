package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.say;
import static app.Support.start;

import com.jayway.jsonpath.Configuration;
import com.jayway.jsonpath.JsonPath;
import com.jayway.jsonpath.spi.mapper.JacksonMappingProvider;
import java.util.List;
import net.minidev.json.JSONValue;

/**
 * Maps to beans by generated accessors, or by the app's optional Jackson. The app's json-smart is
 * old.
 */
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    String json = "{\"orders\": [{\"id\": 2, \"item\": \"tea\"}], \"next\": {\"order_id\": 7}}";
    say("default", JsonPath.parse(json).read("$.orders[0]", Order.class));
    Configuration jackson =
        Configuration.builder().mappingProvider(new JacksonMappingProvider()).build();
    say("jackson", JsonPath.using(jackson).parse(json).read("$.next", Order.class));
    say("own text", JSONValue.toJSONString(List.of(1, 2)));
    own(JSONValue.class);
    end("com.jayway");
  }
}
