package app;

import io.github.resilience4j.circuitbreaker.annotation.CircuitBreaker;
import org.springframework.stereotype.Service;

@Service
public class Prices {
  @CircuitBreaker(name = "prices", fallbackMethod = "cached")
  public String current() {
    throw new IllegalStateException("the market is closed");
  }

  public String cached(IllegalStateException cause) {
    return "cached";
  }
}
