package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.serve;
import static app.Support.start;

import com.azure.core.http.policy.HttpPipelinePolicy;
import com.azure.storage.blob.BlobContainerClientBuilder;
import com.azure.storage.blob.models.BlobItem;
import com.azure.storage.common.StorageSharedKeyCredential;

/**
 * An HTTP client found as a service, and a policy that returns Reactor's types. The app has Jackson
 * 2.9.
 */
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    String url =
        serve(
            (exchange, body) -> {
              say(
                  "wire",
                  exchange.getRequestURI().getPath()
                      + " "
                      + exchange.getRequestHeaders().getFirst("X-App"));
              exchange.getResponseHeaders().set("Content-Type", "application/xml");
              return "<EnumerationResults><Blobs><Blob><Name>a</Name><Properties><Content-Length>5</Content-Length></Properties></Blob></Blobs></EnumerationResults>";
            });
    HttpPipelinePolicy audit =
        (context, next) -> {
          context
              .getHttpRequest()
              .setHeader(com.azure.core.http.HttpHeaderName.fromString("X-App"), "audit");
          return next.process();
        };
    BlobContainerClientBuilder builder =
        new BlobContainerClientBuilder()
            .endpoint(url + "/account/box")
            .credential(new StorageSharedKeyCredential("account", "bW9jaw=="))
            .addPolicy(audit);
    for (BlobItem blob : builder.buildClient().listBlobs()) {
      say("listed", blob.getName() + " " + blob.getProperties().getContentLength());
    }
    say("async", builder.buildAsyncClient().listBlobs().map(BlobItem::getName).blockFirst());
    end("com.azure");
  }
}
