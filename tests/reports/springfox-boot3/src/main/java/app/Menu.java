package app;

import org.springframework.web.bind.annotation.*;

@RestController
public class Menu {
  @GetMapping("/tea")
  public String tea() {
    return "green";
  }
}
