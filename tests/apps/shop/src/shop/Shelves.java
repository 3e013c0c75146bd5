package shop;

import org.apache.dubbo.config.annotation.DubboService;

/** Is exported inside this JVM alone. */
@DubboService(scope = "local")
public class Shelves implements Stock {
  @Override
  public int reserve(String item) {
    return item.length();
  }
}
