package plugin;

import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

public final class Calls {
  static final class Worker extends Thread {
    @Override
    public ClassLoader getContextClassLoader() {
      return Objects.requireNonNull(super.getContextClassLoader());
    }
  }

  static final class NotAThread {
    ClassLoader getContextClassLoader() {
      return null;
    }
  }

  static final class PlainWorker extends Thread {}

  public static void report() {
    Supplier<ClassLoader> bound = new PlainWorker()::getContextClassLoader;
    Function<Thread, ClassLoader> unbound = Thread::getContextClassLoader;
    Stream<ClassLoader> loaders =
        Stream.of(
            Thread.currentThread().getContextClassLoader(),
            new Worker().getContextClassLoader(),
            bound.get(),
            unbound.apply(Thread.currentThread()));
    System.out.println(
        "direct, subclass, bound, unbound: "
            + loaders
                .map(loader -> loader.getResource("private.txt") != null)
                .collect(Collectors.toList()));
    System.out.println("not a thread: " + new NotAThread().getContextClassLoader());
  }

  public static ClassLoader saveAndRestore() {
    Consumer<ClassLoader> set = Thread.currentThread()::setContextClassLoader;
    ClassLoader saved = Thread.currentThread().getContextClassLoader();
    set.accept(Calls.class.getClassLoader());
    set.accept(saved);
    return saved;
  }
}
