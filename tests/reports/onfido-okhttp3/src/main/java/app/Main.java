package app;

import com.onfido.Onfido;
import com.onfido.models.Applicant;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

@SpringBootApplication
public class Main {
  public static void main(String[] args) throws Exception {
    SpringApplication.run(Main.class, args);
    try (Mock mock = new Mock("{\"id\":\"a-1\",\"first_name\":\"Ada\",\"last_name\":\"Quill\"}")) {
      Onfido onfido = Onfido.builder().apiToken("dummy").unknownApiUrl(mock.url() + "/").build();
      System.out.println(
          "OK applicant "
              + onfido
                  .applicant
                  .create(Applicant.request().firstName("Ada").lastName("Quill"))
                  .getId());
    }
    System.exit(0);
  }
}
