package app;

import static app.Support.echo;
import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import org.apache.http.HttpRequestInterceptor;
import org.apache.http.client.methods.HttpPost;
import org.apache.http.entity.StringEntity;
import org.apache.http.impl.client.CloseableHttpClient;
import org.apache.http.impl.client.HttpClients;
import org.apache.http.impl.conn.PoolingHttpClientConnectionManager;
import org.apache.http.util.EntityUtils;

/** Interceptors as lambdas, and a log that goes through a bridge which the app has. */
public class Main {
  public static void main(String[] args) throws Exception {
    start();
    try (CloseableHttpClient http =
        HttpClients.custom()
            .setConnectionManager(new PoolingHttpClientConnectionManager())
            .addInterceptorFirst(
                (HttpRequestInterceptor) (request, context) -> request.addHeader("X-App", "audit"))
            .build()) {
      HttpPost post = new HttpPost(echo());
      post.setEntity(new StringEntity("hello"));
      say(
          "reply",
          http.<String>execute(post, response -> EntityUtils.toString(response.getEntity())));
    }
    end("org.apache.http");
  }
}
