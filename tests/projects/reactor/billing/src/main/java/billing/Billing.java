package billing;

import billing.hidden.Base;
import com.google.common.base.Objects;
import org.apache.commons.text.WordUtils;

public final class Billing extends Base {
  @SuppressWarnings("deprecation") // Guava 21 removed it, which is the point.
  public String describe() {
    return Objects.toStringHelper(WordUtils.capitalize("billing")).addValue(guava()).toString();
  }
}
