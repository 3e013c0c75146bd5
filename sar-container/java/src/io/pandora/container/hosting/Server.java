package io.pandora.container.hosting;

import io.pandora.api.PluginInfo;
import io.pandora.container.context.ContextViews;
import io.pandora.container.context.HostContext;
import io.pandora.container.context.Lifecycle;
import io.pandora.container.loader.AppClassLoader;
import io.pandora.container.loader.ModuleClassLoader;
import io.pandora.container.loader.StartListener;
import io.pandora.container.model.AppRequest;
import io.pandora.container.model.Plugin;
import io.pandora.container.model.Refusal;
import io.pandora.container.model.Tree;
import io.pandora.internal.Registry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/**
 * One set of shared plugins under many apps, in Tomcat or {@code pandora host}. It has single steps
 * only: the caller decides their order, and undoes them. docs/formats.md lists them.
 *
 * <p>Steps may come on any thread, and the server takes no lock around one. The caller must not
 * change the shared plugins while another step loads something.
 */
public final class Server implements BiFunction<String, Map<String, Object>, Object> {
  /** For what a stop does besides running hooks, such as calling the activators. */
  private static final long SECONDS_BEYOND_HOOKS = 3;

  /** Stands where a lone app would: the shared plugins import from it. */
  private final AppClassLoader hostsLoader;

  private final Lifecycle lifecycle;
  private final StartListener listener;
  private final Retirement retirement = new Retirement();

  /** Both by id, oldest first. During a reload, two plugins have one name. */
  private final Map<String, ModuleClassLoader> plugins =
      Collections.synchronizedMap(new LinkedHashMap<>());

  private final Map<String, Guest> guests = Collections.synchronizedMap(new LinkedHashMap<>());

  /** {@code lifecycle} is that of the host's first plugins. {@code listener} may be null. */
  public Server(AppClassLoader hostsLoader, Lifecycle lifecycle, StartListener listener) {
    this.hostsLoader = hostsLoader;
    this.lifecycle = lifecycle;
    this.listener = listener;
    // Until Java 24 a new loader keeps the classes on its maker's stack. So the loader of agents'
    // resources and the plugins' views are made now, and not at some guest's first call.
    hostsLoader.platform.resources("");
    for (ModuleClassLoader loader : hostsLoader.ownPlugins()) {
      plugins.put(loader.plugin.name(), loader);
      ContextViews.of(loader);
    }
    if (hostsLoader.options.confinesGuests) {
      hostsLoader.attach(HostContext.class, new HostContext(hostsLoader));
    }
    Registry.setLookup(this::pluginsOfCaller);
  }

  /** The launcher calls this, as the reply's {@code server}. */
  @Override
  public Object apply(String step, Map<String, Object> request) {
    try {
      return take(new Step(step, request));
    } catch (IllegalArgumentException e) {
      throw Refusal.orBug(e);
    }
  }

  private Object take(Step step) {
    switch (step.kind) {
      case LOAD_PLUGIN:
        loadPlugin(step.id, step.sar);
        return null;
      case LOAD_APP:
        return loadGuest(step.id, step.app, namedPlugins(step.app));
      case LOAD_WAR:
        return new WarLookup(loadGuest(step.id, step.app, hostsLoader.activePlugins()));
      case LOAD_CHOOSING_WAR:
      case LOAD_CARRYING_WAR:
        List<Plugin> chosen = step.app.choosePlugins(hostsLoader.activePlugins());
        return new WarLookup(loadGuest(step.id, step.app, chosen));
      case START:
        start(step.id);
        return null;
      case EXIT_STATUS:
        return guests.get(step.id).exitStatus;
      case FAIL:
        fail(step.id);
        return null;
      case STOP:
        return stop(step.id);
      case STOP_ALL:
        stopAll();
        return null;
      case COLLECT:
        return retirement.collect();
    }
    throw new AssertionError(step.kind);
  }

  /** The reply's {@code contextLoader}. Null under Tomcat, whose threads have its own. */
  public Supplier<ClassLoader> contextLoader() {
    return hostsLoader.attachment(HostContext.class);
  }

  public List<ModuleClassLoader> plugins() {
    return new ArrayList<>(plugins.values());
  }

  public List<Guest> guests() {
    return new ArrayList<>(guests.values());
  }

  /** The shared plugins by name, with the later of two that have one name. */
  private Map<String, ModuleClassLoader> newest() {
    Map<String, ModuleClassLoader> byName = new LinkedHashMap<>();
    for (ModuleClassLoader loader : plugins()) {
      byName.put(loader.plugin.name(), loader);
    }
    return byName;
  }

  private List<? extends PluginInfo> pluginsOfCaller() {
    AppClassLoader app = ContextViews.callingGuest();
    return (app != null ? app : hostsLoader).activePlugins();
  }

  private void loadPlugin(String id, Tree sar) {
    Plugin plugin = Plugin.readAll(sar).values().iterator().next();
    ModuleClassLoader loader = new ModuleClassLoader(plugin, hostsLoader, newest());
    plugins.put(id, loader);
    ContextViews.of(loader);
    hostsLoader.connect(newest().values());
  }

  /** An app has the named plugins: its own where its jar brings one, and otherwise the shared. */
  private List<Plugin> namedPlugins(AppRequest request) {
    Map<String, Plugin> bundled = Plugin.readBundled(request.bundledSar);
    List<Plugin> named = new ArrayList<>();
    for (String name : request.pluginNames) {
      named.add(bundled.containsKey(name) ? bundled.get(name) : newest().get(name).plugin);
    }
    return named;
  }

  private AppClassLoader loadGuest(String id, AppRequest request, List<Plugin> active) {
    AppClassLoader app = hostsLoader.assembly.assemble(request, active, plugins());
    guests.put(id, app.attach(Guest.class, new Guest(app, listener)));
    return app;
  }

  private void start(String id) {
    if (plugins.containsKey(id)) {
      lifecycle.start(plugins.get(id));
    } else {
      guests.get(id).start();
    }
  }

  private void fail(String id) {
    Guest guest = guests.get(id);
    if (guest != null) {
      guest.exit(1);
    }
  }

  /** The guests drain side by side, so that their times do not add up. */
  private void stopAll() {
    if (!hostsLoader.options.confinesGuests) {
      guests().forEach(Guest::stop);
      lifecycle.stopAll();
      return;
    }
    List<Thread> stoppers = new ArrayList<>();
    for (Guest guest : guests()) {
      stoppers.add(new Thread(guest::stop, "the stop of " + guest.app));
    }
    runWithinLimit(stoppers);
    Thread stopper = new Thread(this::stopSharedPlugins, "the stop of the plugins");
    runWithinLimit(Collections.singletonList(stopper));
  }

  private void runWithinLimit(List<Thread> stoppers) {
    Drain drain = new Drain(hostsLoader.options.stopSeconds + SECONDS_BEYOND_HOOKS);
    drain.runSideBySide(stoppers).forEach(late -> drain.report(late.getName()));
  }

  private void stopSharedPlugins() {
    Drain drain = new Drain(hostsLoader.options.stopSeconds);
    lifecycle.stopAll();
    plugins().forEach(drain::runHooksOf);
  }

  /** Returns a line for each shutdown hook that was cut off. */
  private List<String> stop(String id) {
    ModuleClassLoader plugin = plugins.get(id);
    if (plugin != null) {
      return stopPlugin(id, plugin);
    }
    Guest guest = guests.get(id);
    if (guest == null) {
      return Collections.emptyList();
    }
    List<String> cutOff = guest.stop();
    guests.remove(id);
    guest.afterActivators(
        () -> {
          retirement.retire(id, guest.loaders(), hostsLoader);
          guest.app.release();
        });
    return cutOff;
  }

  private List<String> stopPlugin(String id, ModuleClassLoader plugin) {
    lifecycle.stop(plugin);
    Drain drain = new Drain(hostsLoader.options.stopSeconds);
    drain.runHooksOf(plugin);
    plugins.remove(id);
    hostsLoader.connect(newest().values());
    // The JVM remembers what each loader once answered, so those that gave its classes must go.
    HostContext context = hostsLoader.attachment(HostContext.class);
    if (context != null) {
      context.forget(plugin);
    }
    plugins().forEach(other -> ContextViews.of(other).forget(plugin));
    lifecycle.afterStartOf(
        plugin, () -> retirement.retire(id, Collections.singletonList(plugin), hostsLoader));
    return drain.cutOff;
  }
}
