package io.pandora.container.context;

import io.pandora.container.loader.AppClassLoader;
import io.pandora.container.loader.ModuleClassLoader;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * The context loader of the threads of {@code pandora host} that are no app's. The JVM remembers a
 * loader's first answer for a class, even after a reload. So threads get a stand-in for the host's
 * loader, which is replaced when a plugin whose classes it has given stops.
 */
public final class HostContext implements Supplier<ClassLoader> {
  private volatile StandIn current;

  public HostContext(AppClassLoader hostsLoader) {
    current = new StandIn(hostsLoader);
  }

  /** What a thread is given in place of this loader. Only a host's own is ever replaced. */
  public static ClassLoader forThreads(ClassLoader loader) {
    ClassLoader real = behind(loader);
    HostContext context =
        real instanceof AppClassLoader
            ? ((AppClassLoader) real).attachment(HostContext.class)
            : null;
    return context != null ? context.current : loader;
  }

  /** The host's loader for a stand-in, and otherwise the loader itself. */
  static ClassLoader behind(ClassLoader loader) {
    return loader instanceof StandIn ? loader.getParent() : loader;
  }

  static boolean hasGivenClassesOf(ClassLoader loader, ClassLoader plugin) {
    return loader instanceof StandIn && ((StandIn) loader).lenders.contains(plugin);
  }

  @Override
  public ClassLoader get() {
    return current;
  }

  public void forget(ModuleClassLoader stopped) {
    if (hasGivenClassesOf(current, stopped)) {
      current = new StandIn(current.getParent());
    }
  }

  private static final class StandIn extends URLClassLoader {
    static {
      registerAsParallelCapable();
    }

    final Set<ClassLoader> lenders = ConcurrentHashMap.newKeySet();

    StandIn(ClassLoader hostsLoader) {
      super(new URL[0], hostsLoader);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      Class<?> found = findLoadedClass(name);
      if (found == null) {
        found = getParent().loadClass(name);
      }
      if (found.getClassLoader() instanceof ModuleClassLoader) {
        lenders.add(found.getClassLoader());
      }
      return found;
    }

    @Override
    public URL[] getURLs() {
      return ((URLClassLoader) getParent()).getURLs();
    }

    @Override
    public String toString() {
      return getParent().toString();
    }
  }
}
