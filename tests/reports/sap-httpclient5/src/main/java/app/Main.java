package app;

import com.sap.cloud.sdk.cloudplatform.connectivity.*;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.http.client.HttpComponentsClientHttpRequestFactory;
import org.springframework.web.client.RestTemplate;

@SpringBootApplication
public class Main {
  public static void main(String[] a) throws Exception {
    SpringApplication.run(Main.class, a);
    try (var mock = new Mock("green")) {
      var client =
          ApacheHttpClient5Accessor.getHttpClient(
              DefaultHttpDestination.builder(mock.url()).build());
      System.out.println(
          "OK "
              + new RestTemplate(new HttpComponentsClientHttpRequestFactory(client))
                  .getForObject(mock.url() + "/tea", String.class));
    }
    System.exit(0);
  }
}
