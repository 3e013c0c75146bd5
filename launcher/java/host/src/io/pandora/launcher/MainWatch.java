package io.pandora.launcher;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Tells from samples of its stack when a {@code main} that never returns has started. Code that
 * starts up keeps reaching new places. Code that serves rests in one, or goes round a few.
 */
final class MainWatch {
  static final int SAMPLE_MILLIS = 100;

  private static final int SAMPLES_AT_REST = 10;

  /** A loop shows in this many samples, of which few are of a new place. At most 63. */
  private static final int SAMPLES_OF_A_LOOP = 40;

  private static final int MAX_NEW_IN_A_LOOP = 6;
  private static final long ALL_NEW = (1L << SAMPLES_OF_A_LOOP) - 1;

  private final Set<List<StackTraceElement>> seen = new HashSet<>();
  private List<StackTraceElement> last = Collections.emptyList();
  private int rested;

  /** A bit for each of the latest samples, set if it was of a new place. */
  private long wereNew = ALL_NEW;

  void add(StackTraceElement[] frames) {
    List<StackTraceElement> place = Arrays.asList(frames);
    boolean isStarting = isSpringStarting(place);
    rested = place.equals(last) && !isStarting ? rested + 1 : 0;
    last = place;
    boolean isNew = isStarting || seen.add(place);
    wereNew = (wereNew << 1 | (isNew ? 1 : 0)) & ALL_NEW;
  }

  boolean hasStarted() {
    return rested >= SAMPLES_AT_REST || Long.bitCount(wereNew) <= MAX_NEW_IN_A_LOOP;
  }

  /** Spring may rest long while it waits for a database, and then fail to start. */
  private static boolean isSpringStarting(List<StackTraceElement> frames) {
    return frames.stream()
        .anyMatch(
            frame ->
                frame.getClassName().equals("org.springframework.boot.SpringApplication")
                    && frame.getMethodName().equals("refreshContext"));
  }
}
