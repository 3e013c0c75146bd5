package boot;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.concurrent.CompletableFuture;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ApplicationContext;

/** Asks itself for each page, and prints the answers. */
@SpringBootApplication
public class Main implements DisposableBean {
  private static final CompletableFuture<CompletableFuture<String>> SLOW =
      new CompletableFuture<>();

  public static void main(String[] args) {
    ApplicationContext context = SpringApplication.run(Main.class, args);
    String base = "http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port");
    System.err.println(context.getBean("sqlSessionFactory").getClass().getClassLoader());
    System.out.println(get(base + "/sum").join());
    System.out.println(get(base + "/page.txt").join().trim());
    System.out.println(get(base + "/actuator/health/db").join());
    SLOW.complete(get(base + "/slow"));
  }

  private static CompletableFuture<String> get(String url) {
    HttpRequest request = HttpRequest.newBuilder(URI.create(url)).build();
    return HttpClient.newHttpClient()
        .sendAsync(request, HttpResponse.BodyHandlers.ofString())
        .thenApply(HttpResponse::body);
  }

  @Override
  public void destroy() {
    System.out.println(SLOW.getNow(CompletableFuture.completedFuture("never asked")).join());
  }
}
