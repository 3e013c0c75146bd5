package io.pandora.container.context;

import io.pandora.container.loader.AppClassLoader;
import io.pandora.container.loader.IsolatedLoader;
import io.pandora.container.model.Platform;
import java.lang.reflect.Proxy;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Keeps the views over one loader for just as long as that loader lives. Libraries key their state
 * by the context loader, so a view must stay the same object. It refers to the loader under it, so
 * only something which that loader holds can keep it without a leak.
 */
final class ViewKeeper {
  private static final ViewKeeper OF_SYSTEM = new ViewKeeper();

  final Set<ContextView> views = ConcurrentHashMap.newKeySet();

  static ViewKeeper of(ClassLoader under) {
    if (under == Platform.SYSTEM) {
      return OF_SYSTEM;
    }
    IsolatedLoader ours =
        under instanceof IsolatedLoader ? (IsolatedLoader) under : AppClassLoader.behind(under);
    return ours != null ? ours.attach(ViewKeeper.class, new ViewKeeper()) : InClass.of(under);
  }

  /** Any other loader holds only its classes, and a proxy class is one that any loader can get. */
  private static final class InClass extends ClassValue<ViewKeeper> {
    private static final InClass KEEPERS = new InClass();

    static ViewKeeper of(ClassLoader loader) {
      try {
        return KEEPERS.get(Proxy.getProxyClass(loader));
      } catch (RuntimeException | LinkageError stoppedLoader) {
        // Nothing holds this one, so its views last only while they are in use.
        return new ViewKeeper();
      }
    }

    @Override
    protected ViewKeeper computeValue(Class<?> type) {
      return new ViewKeeper();
    }
  }
}
