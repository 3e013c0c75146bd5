package io.pandora.container.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * Orders versions as {@code ComparableVersion} of Maven 3.9 does. Each part becomes a key that
 * sorts as text: 0 and a rank for a qualifier, 1 and any other word, 2 for a dash, 3 and a number.
 */
final class Versions {
  private static final List<String> QUALIFIERS =
      Arrays.asList("alpha", "beta", "milestone", "rc", "snapshot", "", "sp");
  private static final List<String> INITIALS = Arrays.asList("a", "b", "m");
  private static final List<String> RELEASE_WORDS = Arrays.asList("final", "ga", "release");

  private static final String RELEASE = "05";
  private static final String DASH = "2";
  private static final String ZERO = "3";

  private Versions() {}

  static boolean isOlder(String version, String other) {
    if (version.equals(other)) {
      return false;
    }
    List<String> left = sortKeys(version);
    List<String> right = sortKeys(other);
    int order = 0;
    for (int i = 0; order == 0 && i < Math.max(left.size(), right.size()); i++) {
      if (i >= right.size()) {
        order = againstTheEnd(left.get(i));
      } else if (i >= left.size()) {
        order = -againstTheEnd(right.get(i));
      } else {
        order = left.get(i).compareTo(right.get(i));
      }
    }
    return order < 0;
  }

  /** How a version with this key compares to one that has ended. */
  private static int againstTheEnd(String key) {
    return key.equals(DASH) || key.equals(ZERO) ? 0 : key.compareTo(RELEASE);
  }

  /** Null if the bound is not one of {@code < <= = >= >} and then a version. */
  static Boolean meets(String version, String bound) {
    int length = bound.startsWith("<=") || bound.startsWith(">=") ? 2 : 1;
    String other = bound.substring(length).trim();
    if ("<=>".indexOf(bound.charAt(0)) < 0 || other.isEmpty()) {
      return null;
    }
    char order = isOlder(version, other) ? '<' : isOlder(other, version) ? '>' : '=';
    return bound.substring(0, length).indexOf(order) >= 0;
  }

  private static List<String> sortKeys(String version) {
    List<String> keys = new ArrayList<>();
    String text = version.toLowerCase(Locale.ROOT);
    int start = 0;
    while (start < text.length()) {
      boolean isNumber = isDigit(text, start);
      int end = start;
      while (end < text.length() && !isSeparator(text, end) && isDigit(text, end) == isNumber) {
        end++;
      }
      if (isNumber || end == start) {
        keys.add(numberKey(text.substring(start, end)));
      } else {
        // 1.RC1 is 1-RC1, and 1.Final is 1-Final.
        if (!isSeparator(text, end) && !keys.isEmpty() && !last(keys).equals(DASH)) {
          startGroup(keys);
        }
        keys.add(wordKey(text, start, end));
      }
      if (end < text.length() && text.charAt(end) != '.') {
        startGroup(keys);
      }
      start = isSeparator(text, end) ? end + 1 : end;
    }
    while (!keys.isEmpty() && againstTheEnd(last(keys)) == 0) {
      keys.remove(keys.size() - 1);
    }
    return keys;
  }

  private static String numberKey(String run) {
    int start = 0;
    while (run.startsWith("0", start)) {
      start++;
    }
    String digits = run.substring(start);
    return digits.isEmpty() ? ZERO : ZERO + (char) digits.length() + digits;
  }

  private static String wordKey(String text, int start, int end) {
    String word = text.substring(start, end);
    if (RELEASE_WORDS.contains(word)) {
      return RELEASE;
    }
    boolean isInitial = isDigit(text, end) && INITIALS.contains(word);
    int rank =
        isInitial ? INITIALS.indexOf(word) : QUALIFIERS.indexOf(word.equals("cr") ? "rc" : word);
    return rank >= 0 ? "0" + rank : "1" + word;
  }

  /** What says nothing at the end of a group goes first, so 1.0.0-rc1 is 1-rc1. */
  private static void startGroup(List<String> keys) {
    while (!keys.isEmpty() && (last(keys).equals(ZERO) || last(keys).equals(RELEASE))) {
      keys.remove(keys.size() - 1);
    }
    keys.add(DASH);
  }

  private static String last(List<String> keys) {
    return keys.get(keys.size() - 1);
  }

  private static boolean isDigit(String text, int at) {
    return at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
  }

  private static boolean isSeparator(String text, int at) {
    return text.startsWith(".", at) || text.startsWith("-", at);
  }
}
