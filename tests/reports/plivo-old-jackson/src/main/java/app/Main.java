package app;

import com.plivo.api.Plivo;
import com.plivo.api.PlivoClient;

public class Main {
  public static class Note {
    public String getSomeText() {
      return "hello";
    }
  }

  public static void main(String[] args) throws Exception {
    // Only sets the client up and uses its mapper. Nothing is sent.
    Plivo.init("MA000000000000000000", "dummy");
    System.out.println("OK " + PlivoClient.getObjectMapper().writeValueAsString(new Note()));
    System.exit(0);
  }
}
