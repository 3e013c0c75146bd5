package io.pandora.container.context;

import io.pandora.container.loader.AppClassLoader;
import io.pandora.container.loader.AppCopies;
import io.pandora.container.loader.Callers;
import io.pandora.container.loader.GeneratedClasses;
import io.pandora.container.loader.IsolatedLoader;
import io.pandora.container.loader.JvmBackedLoader;
import io.pandora.container.loader.ModuleClassLoader;
import io.pandora.container.loader.ServiceFile;
import io.pandora.container.model.Memo;
import io.pandora.container.model.Names;
import io.pandora.container.model.Platform;
import io.pandora.container.source.Hit;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A context loader for one plugin: what the plugin sees, then what the app sees. Lookups by name
 * reach the app through it, while linking, which never uses it, stays strict. An open plugin sees
 * the app anyway, and its view adds only what the thread's loader has beyond the app.
 *
 * <p>It holds no lock while it delegates. The JVM remembers a loader's first answer for a class, so
 * only resources may depend on who is asking.
 */
public final class ContextView extends URLClassLoader implements GeneratedClasses {
  static {
    registerAsParallelCapable();
  }

  public final ModuleClassLoader plugin;

  /** What the thread had, and gets back. */
  final ClassLoader under;

  /** The app behind the view. For a plugin that many share, it is the one that is calling. */
  final AppClassLoader app;

  private final boolean parentLacksApp;

  /** Made on first use; an Object so that java.sql is not needed before then. */
  volatile Object drivers;

  /** Null for the view over the app, which its plugin keeps. */
  volatile ViewKeeper keeper;

  /** In a host, the plugins whose classes the JVM may remember as this view's answers. */
  final Set<ClassLoader> lenders = ConcurrentHashMap.newKeySet();

  private final Memo<Class<?>> classes = new Memo<>(IsolatedLoader.MAX_CLASSES);

  ContextView(ModuleClassLoader plugin, ClassLoader under) {
    super(new URL[0], under == Platform.SYSTEM ? plugin.app.visibleLoader : under);
    this.plugin = plugin;
    this.under = under;
    AppClassLoader caller = ContextViews.appOf(under);
    this.app = caller != null ? caller : plugin.app;
    this.parentLacksApp = ContextViews.anchorOf(getParent()) == Platform.SYSTEM;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    Class<?> found = classes.get(name);
    if (found != null) {
      return found;
    }
    found = lookUp(name);
    ClassLoader owner = found.getClassLoader();
    boolean isPlugins = owner instanceof ModuleClassLoader;
    if (plugin.options.confinesGuests) {
      if (isPlugins) {
        lenders.add(owner);
      }
    } else if (isPlugins || owner == app.visibleLoader || Platform.isJdkOrContainer(owner)) {
      // Not one of another loader, which may be a script's that is compiled again.
      classes.put(name, found);
    }
    return found;
  }

  private Class<?> lookUp(String name) throws ClassNotFoundException {
    Class<?> found = findLoadedClass(name);
    if (found == null) {
      found = plugin.lookUp(name);
    }
    if (found != null) {
      return found;
    }
    String classFile = Names.classFile(name);
    Hit apps =
        plugin.isOpen() ? app.locateWithLastResort(classFile) : app.classPath.first(classFile);
    if (apps != null && app.copiesOf(plugin).hides(apps)) {
      throw new ClassNotFoundException(
          name + " (only the app's copy of a library that " + plugin + " holds has it)");
    }
    return loadBehind(name);
  }

  @Override
  public Class<?> definedHere(String name) {
    Class<?> found = findLoadedClass(name);
    return found != null && found.getClassLoader() == this ? found : null;
  }

  private Class<?> loadBehind(String name) throws ClassNotFoundException {
    if (!parentLacksApp) {
      return getParent().loadClass(name);
    }
    Class<?> found = Platform.loadOrNull(getParent(), name);
    return found != null ? found : plugin.app.loadClass(name);
  }

  private List<URL> resourcesBehind(String name) throws IOException {
    List<URL> urls = Collections.list(getParent().getResources(name));
    if (parentLacksApp) {
      urls.addAll(0, Collections.list(plugin.app.getResources(name)));
    }
    return urls;
  }

  /** Defines a class of the container's in this view, to make caller-sensitive calls from. */
  synchronized Class<?> adopt(Class<?> original) throws IOException {
    Class<?> adopted = findLoadedClass(original.getName());
    if (adopted != null) {
      return adopted;
    }
    byte[] bytes = Platform.bytesOf(original.getName());
    return defineClass(original.getName(), bytes, 0, bytes.length);
  }

  @Override
  public URL getResource(String name) {
    Hit agreed = firstForAnyCaller(name);
    if (agreed != null) {
      return agreed.url();
    }
    try {
      Enumeration<URL> all = getResources(name);
      return all.hasMoreElements() ? all.nextElement() : null;
    } catch (IOException e) {
      return null;
    }
  }

  /** The usual case, which needs no look at the stack. Null if the caller may matter. */
  private Hit firstForAnyCaller(String name) {
    if (!isPlainLookup(name) || !plugin.platform.resources(name).jdk.isEmpty()) {
      return null;
    }
    List<Hit> own = plugin.remembered(name, /* wantsAll= */ false);
    List<Hit> apps = app.remembered(name, /* wantsAll= */ false);
    if (apps.isEmpty()) {
      return own.isEmpty() ? null : own.get(0);
    }
    Hit first = apps.get(0);
    boolean isAgreed =
        own.isEmpty()
            ? !plugin.isOpen() && !app.isContested(name) && !app.copiesOf(plugin).hides(first)
            : own.get(0).source == first.source && first.source.owner() == app;
    return isAgreed ? first : null;
  }

  /** Whether only the app lies behind this view, and no rule filters the file. */
  private boolean isPlainLookup(String name) {
    return getParent() == app.visibleLoader
        && (app.visibleLoader == app || app instanceof JvmBackedLoader)
        && !Names.isClass(name)
        && !plugin.hidesResource(name)
        && ServiceFile.named(name, plugin.workarounds) == null
        && plugin.workarounds.readerOfClassList(name) == null;
  }

  @Override
  public InputStream getResourceAsStream(String name) {
    try {
      URL url = getResource(name);
      return url == null ? null : url.openStream();
    } catch (IOException e) {
      return null;
    }
  }

  @Override
  public Enumeration<URL> getResources(String name) throws IOException {
    if (isPlainLookup(name) && !app.isContested(name) && seesAllOfApps(name)) {
      return getParent().getResources(name);
    }
    Map<String, URL> urls = new LinkedHashMap<>();
    ServiceFile service = ServiceFile.named(name, plugin.workarounds);
    boolean keptApart = plugin.hidesResource(name);
    if (service == null && !Names.isClass(name) && ContextViews.belongsToApp(Callers.nearest())) {
      // App code on a plugin's thread must not be given the plugin's config.
      addAll(urls, Collections.enumeration(resourcesBehind(name)));
      if (!keptApart) {
        addAll(urls, plugin.getResources(name));
      }
    } else {
      addAll(urls, plugin.getResources(name));
      boolean hasSeenAll = plugin.isOpen() && getParent() == plugin.app.visibleLoader;
      if (!keptApart && !hasSeenAll && !(Names.isPlainClass(name) && !urls.isEmpty())) {
        addFromApp(urls, name, service);
      }
    }
    return Collections.enumeration(urls.values());
  }

  /** For a name that no plugin has. */
  private boolean seesAllOfApps(String name) {
    List<Hit> apps = app.remembered(name, /* wantsAll= */ true);
    if (plugin.isOpen()) {
      // Its own lookup leaves out what is hidden, and puts the main class's jar first.
      List<Hit> own = plugin.remembered(name, /* wantsAll= */ true);
      boolean isSame = own.size() == apps.size();
      for (int i = 0; isSame && i < own.size(); i++) {
        isSame = own.get(i).source == apps.get(i).source;
      }
      return isSame;
    }
    AppCopies copies = app.copiesOf(plugin);
    for (Hit hit : apps) {
      if (copies.hides(hit)) {
        return false;
      }
    }
    return true;
  }

  private void addFromApp(Map<String, URL> urls, String name, ServiceFile service)
      throws IOException {
    List<URL> theirs = resourcesBehind(name);
    String listReader = plugin.workarounds.readerOfClassList(name);
    if (theirs.isEmpty()
        || (service != null && !isSameBehind(service.interfaceName))
        || (listReader != null && !isSameBehind(listReader))) {
      return;
    }
    Set<String> hidden = new HashSet<>();
    // If the plugin is open or sees the interface, its own loader has let in all that crosses.
    boolean judged =
        app == plugin.app
            && (plugin.isOpen() || (service != null && service.namesAnInterface(plugin, plugin)));
    for (Hit hit : app.remembered(name, /* wantsAll= */ true)) {
      if (judged || app.copiesOf(plugin).hides(hit)) {
        hidden.add(hit.url().toString());
      }
    }
    theirs.removeIf(url -> hidden.contains(url.toString()));
    addAll(urls, Collections.enumeration(theirs));
  }

  private boolean isSameBehind(String className) {
    try {
      return Platform.loadOrNull(this, className) == loadBehind(className);
    } catch (ClassNotFoundException e) {
      return Platform.loadOrNull(this, className) == null;
    } catch (LinkageError e) {
      return false;
    }
  }

  private static void addAll(Map<String, URL> urls, Enumeration<URL> more) {
    for (URL url : Collections.list(more)) {
      urls.putIfAbsent(url.toString(), url);
    }
  }

  @Override
  public URL findResource(String name) {
    return plugin.findResource(name);
  }

  @Override
  public Enumeration<URL> findResources(String name) {
    return plugin.findResources(name);
  }

  @Override
  public URL[] getURLs() {
    return plugin.getURLs();
  }

  @Override
  public String toString() {
    return "the context view of " + plugin + " over " + under;
  }
}
