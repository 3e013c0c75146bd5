package io.pandora.launcher;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The user's limit on the cache's size. The Rust module {@code cache::limit} is the twin. */
final class CacheLimit {
  static final String PROPERTY = "pandora.cache.limit";
  static final String VARIABLE = "PANDORA_CACHE_LIMIT";
  static final long DEFAULT = 10L << 30;

  private static final Pattern SIZE = Pattern.compile("(\\d+\\.?\\d*|\\.\\d+) *(?:([kmgt])i?)?b?");

  private CacheLimit() {}

  /** In bytes. The units are powers of 1024. */
  static long parse(String text) throws Refusal {
    Matcher size = SIZE.matcher(text.trim().toLowerCase(Locale.ROOT));
    if (!size.matches()) {
      throw new Refusal(
          String.format(
              "-D%s or %s is \"%s\", which is no size.\nWrite a size such as 500m, 1.5g or 10Gi.",
              PROPERTY, VARIABLE, text));
    }
    int power = size.group(2) == null ? 0 : "kmgt".indexOf(size.group(2)) + 1;
    return (long) (Double.parseDouble(size.group(1)) * (double) (1L << (10 * power)));
  }
}
