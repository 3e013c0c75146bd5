package app;

import org.springframework.web.bind.annotation.*;

@RestControllerAdvice
public class Errors {
  @ExceptionHandler(IllegalArgumentException.class)
  public String refuse(IllegalArgumentException e) {
    return "no";
  }
}
