package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.serve;
import static app.Support.start;

import java.net.URI;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.async.AsyncResponseTransformer;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3AsyncClient;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;

/** A global interceptor that a resource names, and both HTTP clients, found as services. */
public class Main {
  public static class Audit implements ExecutionInterceptor {
    @Override
    public SdkHttpRequest modifyHttpRequest(
        Context.ModifyHttpRequest context, ExecutionAttributes attributes) {
      return context.httpRequest().toBuilder().putHeader("X-App", "audit").build();
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    URI url =
        URI.create(
            serve(
                (x, body) -> {
                  say(
                      "wire",
                      x.getRequestMethod()
                          + " "
                          + x.getRequestURI().getPath()
                          + " "
                          + x.getRequestHeaders().getFirst("X-App"));
                  if (x.getRequestURI().getPath().endsWith("missing")) {
                    x.getResponseHeaders().set("Status", "404");
                    return "<Error><Code>NoSuchKey</Code></Error>";
                  }
                  return x.getRequestMethod().equals("PUT") ? null : "hello";
                }));
    var login = StaticCredentialsProvider.create(AwsBasicCredentials.create("mock", "mock"));
    S3Client s3 =
        S3Client.builder()
            .endpointOverride(url)
            .region(Region.US_EAST_1)
            .forcePathStyle(true)
            .credentialsProvider(login)
            .build();
    s3.putObject(it -> it.bucket("bucket").key("a"), RequestBody.fromString("hello"));
    say("get", s3.getObjectAsBytes(it -> it.bucket("bucket").key("a")).asUtf8String());
    try {
      s3.getObject(it -> it.bucket("bucket").key("missing"));
    } catch (NoSuchKeyException e) {
      say("error", e.statusCode());
    }
    S3AsyncClient async =
        S3AsyncClient.builder()
            .endpointOverride(url)
            .region(Region.US_EAST_1)
            .forcePathStyle(true)
            .credentialsProvider(login)
            .build();
    say(
        "async",
        async
            .getObject(it -> it.bucket("bucket").key("a"), AsyncResponseTransformer.toBytes())
            .get()
            .asUtf8String());
    end("software.amazon", "io.netty");
  }
}
