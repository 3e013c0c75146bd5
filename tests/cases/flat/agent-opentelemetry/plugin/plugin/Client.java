package plugin;

import java.io.IOException;

public final class Client {
  public static String get(String url) throws IOException {
    return new okhttp3.OkHttpClient()
        .newCall(new okhttp3.Request.Builder().url(url).build())
        .execute()
        .body()
        .string();
  }
}
