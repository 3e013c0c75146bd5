package io.pandora.container.context;

import io.pandora.container.loader.ModuleClassLoader;
import io.pandora.container.model.Platform;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.util.Enumeration;

/**
 * Where a plugin's redirected calls end up. Each method takes the original receiver and arguments,
 * then the generated stub that made the call, whose loader tells which plugin it is. Not API.
 */
public final class Redirects {
  private Redirects() {}

  public static ModuleClassLoader pluginOf(Class<?> stub) {
    return (ModuleClassLoader) stub.getClassLoader();
  }

  public static ClassLoader getContextClassLoader(Thread thread, Class<?> stub) {
    return ContextViews.of(pluginOf(stub)).inPlaceOf(thread.getContextClassLoader());
  }

  public static void setContextClassLoader(Thread thread, ClassLoader loader, Class<?> stub) {
    ModuleClassLoader plugin = pluginOf(stub);
    ClassLoader meant = loader;
    if (loader == plugin) {
      meant = ContextViews.of(plugin).viewFor(thread.getContextClassLoader());
    } else if (plugin.isOpen() && loader instanceof SystemView) {
      meant = plugin.app.visibleLoader;
    } else if (loader instanceof ContextView && !Lifecycle.hasPutOn(thread, loader)) {
      // The plugin was given this view in place of what is under it, and now restores that.
      meant = ((ContextView) loader).under;
    }
    thread.setContextClassLoader(forThreads(plugin, meant));
  }

  static ClassLoader forThreads(ModuleClassLoader plugin, ClassLoader loader) {
    return plugin.options.confinesGuests ? HostContext.forThreads(loader) : loader;
  }

  /** Libraries search every parent for providers and config, and must not find the app's. */
  public static ClassLoader getParent(ClassLoader loader, Class<?> stub) {
    return loader == pluginOf(stub) || loader instanceof ContextView
        ? Platform.SYSTEM
        : loader.getParent();
  }

  /** Only an open plugin comes here. */
  public static ClassLoader getSystemClassLoader(Class<?> stub) {
    return SystemView.of(pluginOf(stub));
  }

  public static URL getSystemResource(String name, Class<?> stub) {
    return inPlaceOfSystem(stub).getResource(name);
  }

  public static Enumeration<URL> getSystemResources(String name, Class<?> stub) throws IOException {
    return inPlaceOfSystem(stub).getResources(name);
  }

  public static InputStream getSystemResourceAsStream(String name, Class<?> stub) {
    return inPlaceOfSystem(stub).getResourceAsStream(name);
  }

  private static ClassLoader inPlaceOfSystem(Class<?> stub) {
    return ContextViews.of(pluginOf(stub)).inPlaceOf(Platform.SYSTEM);
  }

  public static ClassLoader currentContextLoader(Class<?> stub) {
    return getContextClassLoader(Thread.currentThread(), stub);
  }

  /** For ServiceLoader, no context loader means the system loader. */
  public static ClassLoader loaderForServices(Class<?> stub) {
    ClassLoader loader = currentContextLoader(stub);
    return loader != null ? loader : ContextViews.of(pluginOf(stub)).overApp;
  }

  public static Object newProxyInstance(
      ClassLoader loader, Class<?>[] interfaces, InvocationHandler handler, Class<?> stub) {
    return Proxy.newProxyInstance(ProxyBridge.loaderFor(loader, interfaces), interfaces, handler);
  }

  public static Class<?> getProxyClass(ClassLoader loader, Class<?>[] interfaces, Class<?> stub) {
    return Proxy.getProxyClass(ProxyBridge.loaderFor(loader, interfaces), interfaces);
  }

  /** Puts the view on the thread, and returns what to give {@link #leave}. */
  public static ClassLoader enterView(Class<?> stub) {
    return putOnThread(currentContextLoader(stub));
  }

  /** Puts the app's loader on the thread, and returns what to give {@link #leave}. */
  public static ClassLoader enterApp(Class<?> stub) {
    ModuleClassLoader plugin = pluginOf(stub);
    return putOnThread(forThreads(plugin, plugin.app.visibleLoader));
  }

  public static void leave(ClassLoader saved) {
    putOnThread(saved);
  }

  public static ClassLoader putOnThread(ClassLoader loader) {
    Thread thread = Thread.currentThread();
    ClassLoader saved = thread.getContextClassLoader();
    try {
      if (saved != loader) {
        thread.setContextClassLoader(loader);
      }
    } catch (SecurityException ignored) {
      // Some of the JDK's own threads refuse. The call then runs as it would have.
    }
    return saved;
  }
}
