package app;

import static app.Support.echo;
import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.concurrent.CompletableFuture;
import okhttp3.OkHttpClient;
import retrofit2.Call;
import retrofit2.Retrofit;
import retrofit2.converter.jackson.JacksonConverterFactory;
import retrofit2.http.Body;
import retrofit2.http.GET;
import retrofit2.http.POST;
import retrofit2.http.Path;

/** A proxy with a default method, a converter on the app's mapper, and the OkHttp below it. */
public class Main {
  public interface Shop {
    @POST("orders")
    Call<Order> place(@Body Order order);

    @GET("orders/{id}")
    CompletableFuture<Order> find(@Path("id") int id);

    default Order latest() {
      return find(7).join();
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    OkHttpClient http =
        new OkHttpClient.Builder()
            .addInterceptor(
                chain ->
                    chain.proceed(chain.request().newBuilder().header("X-App", "audit").build()))
            .build();
    Shop shop =
        new Retrofit.Builder()
            .baseUrl(echo())
            .client(http)
            .addConverterFactory(JacksonConverterFactory.create(new ObjectMapper()))
            .build()
            .create(Shop.class);
    say("placed", shop.place(new Order(2, "tea")).execute().body());
    say("found", shop.latest());
    end();
  }
}
