package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import io.swagger.parser.OpenAPIParser;
import io.swagger.v3.core.util.Json;
import io.swagger.v3.parser.core.models.ParseOptions;
import io.swagger.v3.parser.core.models.SwaggerParseResult;

/** A family that spans several groups, with an extension that is found as a service. */
public class Main {
  public static void main(String[] args) throws Exception {
    start();
    ParseOptions options = new ParseOptions();
    options.setResolve(true);
    SwaggerParseResult result = new OpenAPIParser().readLocation("api.yaml", null, options);
    say("messages", result.getMessages());
    say("json", Json.mapper().writeValueAsString(result.getOpenAPI()));
    say(
        "v2",
        new OpenAPIParser()
            .readContents(
                "{\"swagger\":\"2.0\",\"info\":{\"title\":\"old\",\"version\":\"1\"},\"paths\":{}}",
                null,
                options)
            .getOpenAPI()
            .getInfo()
            .getTitle());
    end();
  }
}
