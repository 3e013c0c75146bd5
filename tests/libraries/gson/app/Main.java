package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonDeserializationContext;
import com.google.gson.JsonDeserializer;
import com.google.gson.JsonElement;
import com.google.gson.annotations.JsonAdapter;
import com.google.gson.annotations.SerializedName;
import com.google.gson.reflect.TypeToken;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;

/** Annotations, an adapter by class, a generic type token, and a record. */
public class Main {
  public static class Day implements JsonDeserializer<LocalDate> {
    @Override
    public LocalDate deserialize(
        JsonElement json, java.lang.reflect.Type type, JsonDeserializationContext context) {
      return LocalDate.parse(json.getAsString());
    }
  }

  record Cart(@SerializedName("when") @JsonAdapter(Day.class) LocalDate day, List<Order> orders) {}

  public static void main(String[] args) throws Exception {
    start();
    Gson gson =
        new GsonBuilder()
            .setFieldNamingStrategy(field -> field.getName().toUpperCase(Locale.ROOT))
            .create();
    say(
        "read",
        gson.fromJson(
            "[{when: '2020-01-02', ORDERS: [{ID: 2, ITEM: tea}]}]",
            new TypeToken<List<Cart>>() {}));
    say("written", gson.toJson(new Order(2, "tea")));
    end();
  }
}
