package app;

import java.net.URI;
import org.springframework.cloud.openfeign.FeignClient;
import org.springframework.web.bind.annotation.GetMapping;

@FeignClient(name = "stock", url = "http://127.0.0.1")
public interface Stock {
  @GetMapping("/count")
  Integer count(URI base);
}
