package shop;

/** A service of Dubbo's. */
public interface Stock {
  int reserve(String item);
}
