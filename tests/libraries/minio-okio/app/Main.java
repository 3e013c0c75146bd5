package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.say;
import static app.Support.serve;
import static app.Support.start;

import io.minio.GetBucketTagsArgs;
import io.minio.GetPresignedObjectUrlArgs;
import io.minio.MinioClient;
import io.minio.http.Method;
import okio.ByteString;

/** The app's Okio is too old for the OkHttp below MinIO. */
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    String url =
        serve(
            (exchange, body) -> {
              say("wire", exchange.getRequestMethod() + " " + exchange.getRequestURI().getPath());
              return "<Tagging><TagSet><Tag><Key>team</Key><Value>north</Value></Tag></TagSet></Tagging>";
            });
    MinioClient client =
        MinioClient.builder().endpoint(url).region("us-east-1").credentials("mock", "mock").build();
    say("tags", client.getBucketTags(GetBucketTagsArgs.builder().bucket("bucket").build()).get());
    var link = GetPresignedObjectUrlArgs.builder().method(Method.GET).bucket("bucket").object("a");
    say("signed", client.getPresignedObjectUrl(link.build()).contains("X-Amz-Signature"));
    say("own okio", ByteString.encodeUtf8("hi").hex());
    own(ByteString.class);
    end();
  }
}
