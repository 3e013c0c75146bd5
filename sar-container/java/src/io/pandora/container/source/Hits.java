package io.pandora.container.source;

import java.util.ArrayList;
import java.util.List;

/** The results of a resource lookup, at most one from each source. */
public final class Hits {
  public final List<Hit> list = new ArrayList<>();
  private final int wanted;

  private Hits(int wanted) {
    this.wanted = wanted;
  }

  /** Stops at one result, which leaves later jars closed. */
  public static Hits first() {
    return new Hits(1);
  }

  public static Hits all() {
    return new Hits(Integer.MAX_VALUE);
  }

  public boolean isFull() {
    return list.size() >= wanted;
  }

  /** Null is ignored. */
  public void add(Hit hit) {
    if (hit == null || isFull()) {
      return;
    }
    for (int i = 0; i < list.size(); i++) {
      if (list.get(i).source == hit.source) {
        return;
      }
    }
    list.add(hit);
  }
}
