package billing;

import com.google.common.base.Objects;

/** Needs an old Guava: {@code Objects.toStringHelper} was removed in 21. */
public final class Billing {
  private Billing() {}

  public static String invoice(String order) {
    String path = Objects.class.getProtectionDomain().getCodeSource().getLocation().getPath();
    String guava = path.substring(path.lastIndexOf('/') + 1);
    return Objects.toStringHelper("Invoice").add("order", order) + " on " + guava;
  }
}
