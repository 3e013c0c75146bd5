package app;

import com.unfbx.chatgpt.OpenAiClient;
import java.util.List;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

@SpringBootApplication
public class Main {
  public static void main(String[] args) throws Exception {
    SpringApplication.run(Main.class, args);
    try (Mock mock = new Mock("{\"object\":\"list\",\"data\":[{\"id\":\"toy\"}]}")) {
      OpenAiClient client =
          OpenAiClient.builder().apiKey(List.of("dummy")).apiHost(mock.url() + "/").build();
      System.out.println("OK model " + client.models().get(0).getId());
    }
    System.exit(0);
  }
}
