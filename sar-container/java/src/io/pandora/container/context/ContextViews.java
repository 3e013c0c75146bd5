package io.pandora.container.context;

import io.pandora.container.loader.AppClassLoader;
import io.pandora.container.loader.Callers;
import io.pandora.container.loader.IsolatedLoader;
import io.pandora.container.loader.ModuleClassLoader;
import io.pandora.container.model.Platform;
import java.lang.ref.WeakReference;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.ArrayList;
import java.util.List;

/**
 * One plugin's context views, one for each loader that it has met on a thread. Request threads ask
 * for them, so finding one takes no lock.
 */
public final class ContextViews {
  private static final int FIRST_JAVA_WITHOUT_ACCESS_CONTEXTS = 24;

  /** The view for a thread that has the app's own loader. Only a host's reload replaces it. */
  public volatile ContextView overApp;

  private final ModuleClassLoader plugin;

  /** Replaced whole under this object's lock. Each view is kept by a {@link ViewKeeper}. */
  private volatile List<WeakReference<ContextView>> others = new ArrayList<>();

  /** Once the plugin has stopped, no other loader may keep its views. */
  private boolean isReleased;

  private ContextViews(ModuleClassLoader plugin) {
    this.plugin = plugin;
    this.overApp = new ContextView(plugin, plugin.app.visibleLoader);
  }

  public static ContextViews of(ModuleClassLoader plugin) {
    ContextViews views = plugin.attachment(ContextViews.class);
    if (views == null) {
      views = plugin.attach(ContextViews.class, new ContextViews(plugin));
      plugin.generatesAlsoIn(views.overApp);
    }
    return views;
  }

  /** What the plugin is given when the thread has this loader. */
  ClassLoader inPlaceOf(ClassLoader onThread) {
    ClassLoader current = plugin.options.confinesGuests ? HostContext.behind(onThread) : onThread;
    if (plugin.options.isHost && (current == Platform.SYSTEM || current == plugin.app)) {
      AppClassLoader guest = callingGuest();
      if (guest != null) {
        return over(guest.visibleLoader);
      }
    }
    if (current == plugin.app.visibleLoader) {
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
    return anchor == Platform.SYSTEM || anchor instanceof AppClassLoader;
  }

  /** The first of a loader and its parents that is ours or the system loader, or null. */
  static ClassLoader anchorOf(ClassLoader loader) {
    ClassLoader at = loader;
    while (at != null
        && at != Platform.SYSTEM
        && !(at instanceof IsolatedLoader || at instanceof ContextView)) {
      AppClassLoader app = AppClassLoader.behind(at);
      at = app != null ? app : at.getParent();
    }
    return at;
  }

  /** The app that a loader belongs to, or that lies under a view. Null if there is none. */
  public static AppClassLoader appOf(ClassLoader loader) {
    ClassLoader anchor = anchorOf(loader);
    if (anchor instanceof ContextView) {
      return ((ContextView) anchor).app;
    }
    if (anchor instanceof ModuleClassLoader) {
      return ((ModuleClassLoader) anchor).app;
    }
    return anchor instanceof AppClassLoader ? (AppClassLoader) anchor : null;
  }

  /**
   * The guest that this thread works for: by its context loader, or else by its stack, since the
   * JDK's own pools belong to none. Null if there is none.
   */
  public static AppClassLoader callingGuest() {
    AppClassLoader app = appOf(Thread.currentThread().getContextClassLoader());
    if (app != null && app.isGuest()) {
      return app;
    }
    for (Class<?> caller : Callers.stack()) {
      app = appOf(caller.getClassLoader());
      if (app != null && app.isGuest()) {
        return app;
      }
    }
    return null;
  }

  private ContextView over(ClassLoader under) {
    ContextView view = known(under);
    if (view != null) {
      return view;
    }
    view = add(newView(under));
    // Only now, and with no lock held: this may run code of that loader, which may ask for the
    // view.
    keep(view, ViewKeeper.of(under));
    return view;
  }

  private ContextView known(ClassLoader under) {
    for (WeakReference<ContextView> each : others) {
      ContextView view = each.get();
      if (view != null && view.under == under) {
        return view;
      }
    }
    return null;
  }

  /** A new loader may keep the classes on its maker's stack, which can be another web app's. */
  private ContextView newView(ClassLoader under) {
    if (!plugin.options.isHost || Platform.JAVA >= FIRST_JAVA_WITHOUT_ACCESS_CONTEXTS) {
      return new ContextView(plugin, under);
    }
    PrivilegedAction<ContextView> make = () -> new ContextView(plugin, under);
    return AccessController.doPrivileged(make);
  }

  /** Returns the view that another thread has added meanwhile, if there is one. */
  private synchronized ContextView add(ContextView view) {
    ContextView earlier = known(view.under);
    if (earlier != null) {
      return earlier;
    }
    List<WeakReference<ContextView>> all = new ArrayList<>();
    for (WeakReference<ContextView> each : others) {
      if (each.get() != null) {
        all.add(each);
      }
    }
    all.add(new WeakReference<>(view));
    others = all;
    return view;
  }

  private synchronized void keep(ContextView view, ViewKeeper keeper) {
    if (!isReleased) {
      view.keeper = keeper;
      keeper.views.add(view);
    }
  }

  /** Drops each view that is, or has given a class, of a plugin that has stopped. */
  public synchronized void forget(ModuleClassLoader stopped) {
    isReleased |= stopped == plugin;
    if (!isReleased && remembers(overApp, stopped)) {
      overApp = new ContextView(plugin, plugin.app.visibleLoader);
      plugin.generatesAlsoIn(overApp);
    }
    List<WeakReference<ContextView>> kept = new ArrayList<>();
    for (WeakReference<ContextView> each : others) {
      ContextView view = each.get();
      if (view == null || !remembers(view, stopped)) {
        kept.add(each);
      } else if (view.keeper != null) {
        view.keeper.views.remove(view);
      }
    }
    others = kept;
  }

  /** Lets a plugin that has stopped be collected, whatever loaders it has met. */
  public static void release(ModuleClassLoader stopped) {
    ContextViews views = stopped.attachment(ContextViews.class);
    if (views != null) {
      views.forget(stopped);
    }
  }

  /** Whether a context loader, or one under it, is this plugin's view or has given its classes. */
  public static boolean remembers(ClassLoader context, ClassLoader plugin) {
    if (!(context instanceof ContextView)) {
      return HostContext.hasGivenClassesOf(context, plugin);
    }
    ContextView view = (ContextView) context;
    return view.plugin == plugin || view.lenders.contains(plugin) || remembers(view.under, plugin);
  }
}
