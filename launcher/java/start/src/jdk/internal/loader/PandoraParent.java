package jdk.internal.loader;

import java.util.function.Function;

/**
 * The loader that the JVM's own asks first. It answers every name but the launcher's, with a class
 * or an exception, so the container alone decides what the app sees. It is defined into {@code
 * java.base}, since only a class of this package can be such a parent.
 */
public final class PandoraParent extends BuiltinClassLoader {
  private final Function<String, Object> container;

  /** The function gives a class, or a {@code ClassNotFoundException}. */
  public PandoraParent(Function<String, Object> container) {
    super("pandora", null, null);
    this.container = container;
  }

  @Override
  protected Class<?> loadClassOrNull(String name, boolean resolve) {
    if (name.startsWith("io.pandora.launcher.")) {
      return null;
    }
    Object found = container.apply(name);
    if (found instanceof Throwable) {
      PandoraParent.<RuntimeException>passThrough((Throwable) found);
    }
    return (Class<?>) found;
  }

  /** The JDK's {@code loadClass} declares the exception, and would make one with no hint. */
  @SuppressWarnings("unchecked") // The cast is erased, which is the purpose.
  private static <T extends Throwable> void passThrough(Throwable thrown) throws T {
    throw (T) thrown;
  }
}
