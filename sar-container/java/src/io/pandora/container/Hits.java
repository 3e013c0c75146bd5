package io.pandora.container;

import java.util.ArrayList;
import java.util.List;

/** The results of a resource lookup, at most one from each source. */
final class Hits {
  final List<Hit> list = new ArrayList<>();
  private final int wanted;

  private Hits(int wanted) {
    this.wanted = wanted;
  }

  /** Stops at one result, which leaves later jars closed. */
  static Hits first() {
    return new Hits(1);
  }

  static Hits all() {
    return new Hits(Integer.MAX_VALUE);
  }

  boolean isFull() {
    return list.size() >= wanted;
  }

  /** Null is ignored. */
  void add(Hit hit) {
    if (hit == null || isFull()) {
      return;
    }
    for (Hit known : list) {
      if (known.source == hit.source) {
        return;
      }
    }
    list.add(hit);
  }
}
