package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.say;
import static app.Support.start;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import java.util.Map;
import org.jclouds.ContextBuilder;
import org.jclouds.blobstore.BlobStore;
import org.jclouds.blobstore.BlobStoreContext;
import org.jclouds.blobstore.ContainerNotFoundException;

/** jclouds calls internals that the app's newer Gson has changed. Its provider is a service. */
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    try (var context = ContextBuilder.newBuilder("transient").buildView(BlobStoreContext.class)) {
      BlobStore store = context.getBlobStore();
      say("created", store.createContainerInLocation(null, "orders"));
      byte[] json = context.utils().json().toJson(new Order(2, "tea")).getBytes(UTF_8);
      var blob = store.blobBuilder("2.json").userMetadata(Map.of("team", "north")).payload(json);
      say("etag", store.putBlob("orders", blob.build()));
      try (var in = store.getBlob("orders", "2.json").getPayload().openStream()) {
        say(
            "read",
            context.utils().json().fromJson(new String(in.readAllBytes(), UTF_8), Order.class));
      }
      say("metadata", store.blobMetadata("orders", "2.json").getUserMetadata());
      say("other", store.list("invoices"));
    } catch (ContainerNotFoundException e) {
      say("missing", e.getContainer());
    }
    say("own gson", new Gson().toJson(Map.of("a", 1)));
    own(Gson.class);
    end();
  }
}
