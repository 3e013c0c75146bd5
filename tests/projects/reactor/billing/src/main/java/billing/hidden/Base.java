package billing.hidden;

import com.google.common.base.Objects;

/** Hidden, yet javac must read it to compile against its exported subclass. */
public class Base {
  protected String guava() {
    String jar = Objects.class.getProtectionDomain().getCodeSource().getLocation().getPath();
    return jar.substring(jar.lastIndexOf('/') + 1);
  }
}
