package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.say;
import static app.Support.start;

import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.commons.text.StringSubstitutor;
import org.apache.commons.text.lookup.StringLookup;
import org.apache.commons.text.lookup.StringLookupFactory;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** The app's Commons Lang is too old for the escapers of Commons Text. */
public class Main {
  public static final String SHOP = "North & Sons";

  public static void main(String[] args) throws Exception {
    start();
    Order order = new Order(2, "tea <green>");
    StringLookup fields = key -> key.equals("item") ? order.getItem() : null;
    var factory = StringLookupFactory.INSTANCE;
    var lookups =
        Map.of(
            "order",
            fields,
            "const",
            factory.constantStringLookup(),
            "text",
            factory.resourceBundleStringLookup("messages"));
    var substitutor = new StringSubstitutor(factory.interpolatorStringLookup(lookups, null, false));
    String line = substitutor.replace("${text:thanks} ${order:item}, ${const:app.Main.SHOP}");
    say("line", line);
    say("xml", StringEscapeUtils.escapeXml11(line));
    say("distance", LevenshteinDistance.getDefaultInstance().apply("tea", "team"));
    say("own lang", StringUtils.capitalize("tea"));
    own(StringUtils.class);
    end();
  }
}
