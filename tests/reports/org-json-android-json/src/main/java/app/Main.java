package app;

import org.json.XML;
import org.skyscreamer.jsonassert.*;

public class Main {
  public static void main(String[] args) throws Exception {
    var json = XML.toJSONObject("<parcel><weight>5</weight></parcel>");
    boolean same =
        JSONCompare.compareJSON("{parcel:{weight:5}}", json.toString(), JSONCompareMode.STRICT)
            .passed();
    System.out.println(
        "OK weight " + json.getJSONObject("parcel").getInt("weight") + " same " + same);
    System.exit(0);
  }
}
