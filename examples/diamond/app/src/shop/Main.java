package shop;

import billing.Billing;
import com.google.common.collect.ImmutableMap;
import shipping.Shipping;

/** Needs a recent Guava: {@code ImmutableMap.Builder.buildOrThrow} came in 31. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    ImmutableMap<String, Integer> order =
        ImmutableMap.<String, Integer>builder().put("tea", 2).put("cups", 6).buildOrThrow();
    System.out.println("app:      " + order + " on " + guava());
    System.out.println("billing:  " + Billing.invoice("order-17"));
    System.out.println("shipping: " + Shipping.label("depot.example:8443"));
  }

  private static String guava() {
    String path = ImmutableMap.class.getProtectionDomain().getCodeSource().getLocation().getPath();
    return path.substring(path.lastIndexOf('/') + 1);
  }
}
