package io.pandora.container;

import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;

/** One plugin's context views, one for each loader that it has met on a thread. */
final class ContextViews {
  /** The apps that another loader stands for, by that loader. */
  private static final Map<ClassLoader, AppClassLoader> BY_FACE = new ConcurrentHashMap<>();

  final ContextView overApp;

  private final ModuleClassLoader plugin;

  /** Weak on both sides, because a view refers to the loader under it. */
  private final Map<ClassLoader, WeakReference<ContextView>> others = new WeakHashMap<>();

  ContextViews(ModuleClassLoader plugin) {
    this.plugin = plugin;
    this.overApp = new ContextView(plugin, plugin.app.face);
  }

  /** What the plugin is given when the thread has this loader. */
  ClassLoader inPlaceOf(ClassLoader current) {
    if (plugin.host.isServer && (current == Host.SYSTEM || current == plugin.app)) {
      AppClassLoader guest = Callers.guest();
      if (guest != null) {
        return over(guest.face);
      }
    }
    if (current == plugin.app.face) {
      return overApp;
    }
    if (current instanceof ContextView) {
      // On a thread of another plugin, this one still needs its own classes first.
      return ((ContextView) current).plugin == plugin ? current : over(current);
    }
    return belongsToApp(current) ? over(current) : current;
  }

  /** A view in any case. It reuses one that is under the current loader, so views never pile up. */
  ContextView viewFor(ClassLoader current) {
    for (ClassLoader at = current; at instanceof ContextView; at = ((ContextView) at).under) {
      if (((ContextView) at).plugin == plugin) {
        return (ContextView) at;
      }
    }
    ClassLoader view = inPlaceOf(current);
    return view instanceof ContextView ? (ContextView) view : overApp;
  }

  /**
   * Whether this loader would show the app's classes on a class path, and is no plugin's. That
   * includes children of the system loader, which is where a bare embedded Tomcat puts its own.
   */
  static boolean belongsToApp(ClassLoader loader) {
    ClassLoader anchor = anchorOf(loader);
    return anchor == Host.SYSTEM || anchor instanceof AppClassLoader;
  }

  /** The first of a loader and its parents that is ours or the system loader, or null. */
  static ClassLoader anchorOf(ClassLoader loader) {
    ClassLoader at = loader;
    while (at != null
        && at != Host.SYSTEM
        && !(at instanceof IsolatedLoader || at instanceof ContextView)) {
      AppClassLoader app = BY_FACE.get(at);
      at = app != null ? app : at.getParent();
    }
    return at;
  }

  /** The app that a loader belongs to, or that lies under a view. Null if there is none. */
  static AppClassLoader appOf(ClassLoader loader) {
    ClassLoader anchor = anchorOf(loader);
    if (anchor instanceof ContextView) {
      return ((ContextView) anchor).app;
    }
    if (anchor instanceof ModuleClassLoader) {
      return ((ModuleClassLoader) anchor).app;
    }
    return anchor instanceof AppClassLoader ? (AppClassLoader) anchor : null;
  }

  static void standFor(AppClassLoader app) {
    BY_FACE.put(app.face, app);
  }

  static void forget(ClassLoader face) {
    BY_FACE.remove(face);
  }

  private synchronized ContextView over(ClassLoader under) {
    WeakReference<ContextView> cached = others.get(under);
    ContextView view = cached == null ? null : cached.get();
    if (view == null) {
      view = new ContextView(plugin, under);
      others.put(under, new WeakReference<>(view));
    }
    return view;
  }
}
