package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.say;
import static app.Support.serve;
import static app.Support.start;

import com.amazonaws.Request;
import com.amazonaws.auth.AWSStaticCredentialsProvider;
import com.amazonaws.auth.BasicAWSCredentials;
import com.amazonaws.client.builder.AwsClientBuilder.EndpointConfiguration;
import com.amazonaws.handlers.RequestHandler2;
import com.amazonaws.services.s3.AmazonS3;
import com.amazonaws.services.s3.AmazonS3ClientBuilder;
import com.amazonaws.services.s3.model.AmazonS3Exception;
import org.apache.http.client.utils.URIBuilder;

/** A request handler that a resource names. The app's HttpClient is too old for the SDK. */
public class Main {
  public static class Audit extends RequestHandler2 {
    @Override
    public void beforeRequest(Request<?> request) {
      request.addHeader("X-App", "audit");
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    String url =
        serve(
            (exchange, body) -> {
              String path = exchange.getRequestURI().getPath();
              say("wire", path + " " + exchange.getRequestHeaders().getFirst("X-App"));
              if (path.endsWith("missing")) {
                exchange.getResponseHeaders().set("Status", "404");
                return "<Error><Code>NoSuchKey</Code></Error>";
              }
              return "<ListBucketResult><Name>bucket</Name><Contents><Key>a</Key></Contents></ListBucketResult>";
            });
    AmazonS3 s3 =
        AmazonS3ClientBuilder.standard()
            .withEndpointConfiguration(new EndpointConfiguration(url, "us-east-1"))
            .withCredentials(
                new AWSStaticCredentialsProvider(new BasicAWSCredentials("mock", "mock")))
            .enablePathStyleAccess()
            .build();
    say("listed", s3.listObjectsV2("bucket").getObjectSummaries().get(0).getKey());
    try {
      s3.getObject("bucket", "missing");
    } catch (AmazonS3Exception e) {
      say("error", e.getErrorCode());
    }
    say("own uri", new URIBuilder("/orders").addParameter("id", "7").build());
    own(URIBuilder.class);
    end();
  }
}
