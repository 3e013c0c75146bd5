package io.pandora.container.model;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** A properties file in UTF-8 that people may have edited. A missing file reads as empty. */
public final class Descriptor {
  /** The newest that this container reads. Its sar.properties says so too. */
  private static final int FORMAT = 2;

  private static final int MAX_BYTES = 4 << 20;

  final String label;
  private final Properties properties = new Properties();

  private Descriptor(String label) {
    this.label = label;
  }

  public static Descriptor read(Tree tree, String name) {
    Descriptor descriptor = new Descriptor(tree.label(name));
    StoredFile file = tree.stored(name);
    if (file == null) {
      return descriptor;
    }
    descriptor.checkSize(file.file.length());
    try {
      return parse(descriptor.label, file.read());
    } catch (IOException | UncheckedIOException e) {
      throw descriptor.refuse("cannot be read: " + e.getMessage());
    }
  }

  private void checkSize(long bytes) {
    if (bytes > MAX_BYTES) {
      throw refuse("is past the limit of 4 MiB for a descriptor");
    }
  }

  static Descriptor parse(String label, byte[] bytes) {
    Descriptor descriptor = new Descriptor(label);
    descriptor.checkSize(bytes.length);
    String text = new String(bytes, StandardCharsets.UTF_8);
    if (text.indexOf('\0') >= 0) {
      throw descriptor.refuse("is not UTF-8 text. Save it as UTF-8");
    }
    try {
      descriptor.properties.load(new StringReader(text.replace("\uFEFF", "")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (IllegalArgumentException e) {
      throw descriptor.refuse("has a bad \\u escape. Write a backslash as \\\\");
    }
    int format = descriptor.number("format", FORMAT);
    if (format > FORMAT) {
      throw descriptor.refuse(
          "has format "
              + format
              + ", but this container reads up to format "
              + FORMAT
              + ". Use a newer sar");
    }
    return descriptor;
  }

  Refusal refuse(String problem) {
    return new Refusal(label + " " + problem + ".");
  }

  void set(String key, String value) {
    properties.setProperty(key, value);
  }

  boolean has(String key) {
    return properties.containsKey(key);
  }

  public String text(String key, String fallback) {
    String value = properties.getProperty(key, "").trim();
    return value.isEmpty() ? fallback : value;
  }

  int number(String key, int fallback) {
    String value = text(key, null);
    try {
      return value == null ? fallback : Integer.parseInt(value);
    } catch (NumberFormatException e) {
      throw refuse("has " + key + "=" + value + ". Write a whole number");
    }
  }

  /** Null if the key is absent. */
  public Boolean flag(String key) {
    String value = text(key, null);
    if (value != null && !value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
      throw refuse("has " + key + "=" + value + ". Write true or false");
    }
    return value == null ? null : Boolean.valueOf(value);
  }

  public boolean isOn(String key) {
    return Boolean.TRUE.equals(flag(key));
  }

  public List<String> list(String key) {
    List<String> items = new ArrayList<>();
    for (String item : text(key, "").split(",", -1)) {
      String trimmed = item.trim();
      if (trimmed.indexOf('%') >= 0) {
        trimmed = trimmed.replace("%2C", ",").replace("%20", " ").replace("%25", "%");
      }
      if (!trimmed.isEmpty()) {
        items.add(trimmed);
      }
    }
    return items;
  }
}
