package shipping;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Streams;
import com.google.common.net.HostAndPort;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Needs Guava 21 to 25: {@code Streams} came in 21, and {@code CharMatcher.DIGIT} left in 26. */
public final class Shipping {
  private Shipping() {}

  @SuppressWarnings("deprecation") // Using what a later Guava removed is the point.
  public static String label(String address) {
    String dock = CharMatcher.DIGIT.retainFrom(address);
    String route =
        Streams.concat(Stream.of("hub"), Stream.of(HostAndPort.fromString(address).getHost()))
            .collect(Collectors.joining(" > "));
    String path = CharMatcher.class.getProtectionDomain().getCodeSource().getLocation().getPath();
    return String.format(
        "%s, dock %s on %s", route, dock, path.substring(path.lastIndexOf('/') + 1));
  }
}
