package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.say;
import static app.Support.start;

import com.google.gson.Gson;
import com.google.protobuf.Any;
import com.google.protobuf.Timestamp;
import com.google.protobuf.util.JsonFormat;
import com.google.protobuf.util.Timestamps;

/** Only the add-on is named, and the app uses the core below it. The app's Gson is too old. */
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    JsonFormat.TypeRegistry types =
        JsonFormat.TypeRegistry.newBuilder().add(Timestamp.getDescriptor()).build();
    String json =
        JsonFormat.printer()
            .usingTypeRegistry(types)
            .omittingInsignificantWhitespace()
            .print(Any.pack(Timestamps.fromSeconds(28)));
    say("json", json);
    Any.Builder back = Any.newBuilder();
    JsonFormat.parser().usingTypeRegistry(types).merge(json, back);
    say("back", back.build().unpack(Timestamp.class).getSeconds());
    say("own gson", new Gson().toJson(new Order(2, "tea")));
    own(Gson.class);
    end();
  }
}
