package io.pandora.launcher;

/** A system property or, failing that, its environment twin. */
final class Setting {
  final String value;

  /** The name as the user wrote it, for messages. */
  final String name;

  private Setting(String value, String name) {
    this.value = value;
    this.name = name;
  }

  /** Returns null if neither is set. An empty value counts as not set. */
  static Setting read(String property, String variable) {
    String value = System.getProperty(property);
    if (value != null && !value.isEmpty()) {
      return new Setting(value, "-D" + property);
    }
    value = System.getenv(variable);
    return value == null || value.isEmpty() ? null : new Setting(value, variable);
  }
}
