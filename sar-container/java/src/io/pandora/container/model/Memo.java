package io.pandora.container.model;

import java.util.concurrent.ConcurrentHashMap;

/** Remembers answers by name. When it is full it forgets them all, so its memory is bounded. */
public final class Memo<V> {
  private final ConcurrentHashMap<String, V> answers = new ConcurrentHashMap<>();
  private final int limit;

  public Memo(int limit) {
    this.limit = limit;
  }

  /** Null if the answer is not known. */
  public V get(String name) {
    return answers.get(name);
  }

  public void put(String name, V answer) {
    if (answers.size() >= limit) {
      answers.clear();
    }
    answers.put(name, answer);
  }
}
