package shop.api;

/** Served over Triple, with protobuf messages. */
public interface Pricing {
  Quote quote(QuoteRequest request);
}
