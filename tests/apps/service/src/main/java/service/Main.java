package service;

import java.util.List;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Each request stores a visit, and answers with all of them as JSON. */
@SpringBootApplication
@RestController
public class Main {
  private final Visits visits;

  Main(Visits visits) {
    this.visits = visits;
  }

  public static void main(String[] args) {
    SpringApplication.run(Main.class, args);
  }

  @GetMapping("/")
  List<Visit> visit() {
    visits.save(new Visit());
    return visits.findAll();
  }
}
