package legacy;

import com.google.common.base.Objects;
import org.apache.commons.io.FilenameUtils;

public final class Legacy {
  private Legacy() {}

  public static String describe() {
    String jar = Objects.class.getProtectionDomain().getCodeSource().getLocation().getPath();
    return Objects.toStringHelper("Legacy").addValue(FilenameUtils.getName(jar)).toString();
  }
}
