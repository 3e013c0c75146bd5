package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.serve;
import static app.Support.start;

import com.google.cloud.NoCredentials;
import com.google.cloud.storage.Blob;
import com.google.cloud.storage.Storage;
import com.google.cloud.storage.StorageException;
import com.google.cloud.storage.StorageOptions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.Map;

/**
 * A client whose types span several groups, and whose values are serialized. The app has Guava 19.
 */
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    String url =
        serve(
            (exchange, body) -> {
              String path = exchange.getRequestURI().getPath();
              say("wire", path + " " + exchange.getRequestHeaders().getFirst("X-App"));
              if (path.endsWith("secret")) {
                exchange.getResponseHeaders().set("Status", "403");
                return "{\"error\":{\"code\":403,\"message\":\"no\"}}";
              }
              return "{\"items\":[{\"bucket\":\"bucket\",\"name\":\"a\",\"size\":\"5\"}]}";
            });
    StorageOptions options =
        StorageOptions.newBuilder()
            .setHost(url)
            .setProjectId("mock")
            .setCredentials(NoCredentials.getInstance())
            .setHeaderProvider(() -> Map.of("X-App", "audit"))
            .build();
    Storage storage = options.getService();
    for (Blob blob : storage.list("bucket").iterateAll()) {
      say("listed", blob.getName() + " " + blob.getSize());
      say("copy", copy(blob.getBlobId()));
    }
    try {
      storage.get("bucket", "secret");
    } catch (StorageException e) {
      say("error", e.getCode());
    }
    end();
  }

  private static Object copy(Serializable value) throws IOException, ClassNotFoundException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    }
    return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
  }
}
