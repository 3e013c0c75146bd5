package hello;

import greeting.Greeting;

/** Prints the nanoseconds that a billion calls into the plugin take, once they are compiled. */
public final class Calls {
  private static final int CALLS = 100_000_000;

  private Calls() {}

  private static long call(Greeting greeting, long seed) {
    long value = seed;
    for (int i = 0; i < CALLS; i++) {
      value = greeting.mix(value);
    }
    return value;
  }

  public static void main(String[] args) {
    Greeting greeting = new Greeting();
    long value = call(greeting, call(greeting, 1));
    long start = System.nanoTime();
    for (int i = 0; i < 10; i++) {
      value = call(greeting, value);
    }
    System.out.println((System.nanoTime() - start) + " " + value);
  }
}
