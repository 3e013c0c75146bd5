package app;

import static app.Support.echo;
import static app.Support.end;
import static app.Support.own;
import static app.Support.say;
import static app.Support.start;

import java.io.IOException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import kotlin.KotlinVersion;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okhttp3.logging.HttpLoggingInterceptor;
import okio.BufferedSink;

/** A body that writes to Okio's types, and an add-on. The app's Kotlin library is too old. */
public class Main {
  static class Greeting extends RequestBody {
    @Override
    public MediaType contentType() {
      return MediaType.get("text/plain");
    }

    @Override
    public void writeTo(BufferedSink sink) throws IOException {
      sink.writeUtf8("hello");
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    Queue<String> log = new ConcurrentLinkedQueue<>();
    HttpLoggingInterceptor logging =
        new HttpLoggingInterceptor(log::add).setLevel(HttpLoggingInterceptor.Level.BASIC);
    OkHttpClient http = new OkHttpClient.Builder().addInterceptor(logging).build();
    try (Response response =
        http.newCall(
                new Request.Builder()
                    .url(echo())
                    .header("X-App", "audit")
                    .post(new Greeting())
                    .build())
            .execute()) {
      say("reply", response.body().source().readUtf8());
    }
    say("log lines", log.size());
    say("domain", HttpUrl.get("http://shop.example.com").topPrivateDomain());
    say("own kotlin", new KotlinVersion(1, 2).isAtLeast(1, 1));
    own(KotlinVersion.class);
    end();
  }
}
