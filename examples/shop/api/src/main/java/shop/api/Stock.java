package shop.api;

/** Served over the Dubbo protocol, with Hessian. */
public interface Stock {
  /** The attachment that says which branch is calling. */
  String BRANCH = "branch";

  Reservation reserve(Order order) throws SoldOutException;
}
