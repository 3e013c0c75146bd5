package io.pandora.container;

import io.pandora.api.PluginInfo;
import io.pandora.internal.Registry;
import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * One set of shared plugins under many apps, in Tomcat or {@code pandora host}. It has single steps
 * only: the caller decides their order, and undoes them. docs/formats.md lists them.
 */
final class Server implements BiFunction<String, Map<String, Object>, Object> {
  /** Stands where a lone app would: the shared plugins import from it. */
  final AppClassLoader hostsLoader;

  private final Lifecycle lifecycle;
  private final Retirement retirement = new Retirement();

  /** Both by id, oldest first. During a reload, two plugins have one name. */
  private final Map<String, ModuleClassLoader> plugins =
      Collections.synchronizedMap(new LinkedHashMap<>());

  private final Map<String, Guest> guests = Collections.synchronizedMap(new LinkedHashMap<>());

  Server(AppClassLoader hostsLoader, Map<String, ModuleClassLoader> first, Lifecycle lifecycle) {
    this.hostsLoader = hostsLoader;
    this.lifecycle = lifecycle;
    plugins.putAll(first);
    // Until Java 24 a new loader keeps the classes on its maker's stack, so no guest must make
    // these.
    hostsLoader.host.resources("");
    first.values().forEach(ModuleClassLoader::views);
    Registry.setLookup(this::pluginsOfCaller);
  }

  @Override
  public Object apply(String step, Map<String, Object> request) {
    String id = (String) request.get("id");
    switch (step) {
      case "load-plugin":
        Plugin plugin =
            Plugin.readAll(Tree.fromWire(request.get("sar"))).values().iterator().next();
        plugins.put(id, new ModuleClassLoader(plugin, hostsLoader, newest()));
        plugins.get(id).views();
        hostsLoader.connect(newest().values());
        return null;
      case "load-app":
        return loadApp(id, request);
      case "load-war":
        return loadWar(id, request);
      case "start":
        if (plugins.containsKey(id)) {
          lifecycle.start(plugins.get(id));
        } else {
          guests.get(id).start();
        }
        return null;
      case "exit-status":
        return guests.get(id).exitStatus;
      case "fail":
        Guest failed = guests.get(id);
        if (failed != null) {
          failed.exit(1);
        }
        return null;
      case "stop":
        stop(id);
        return null;
      case "stop-all":
        guests().parallelStream().forEach(Guest::stop);
        lifecycle.stopAll();
        plugins().forEach(GuestRedirects::runHooksOf);
        return null;
      case "collect":
        return retirement.collect();
      default:
        throw new Refusal("the sar's container is too old for `" + step + "`. Use a newer sar.");
    }
  }

  List<ModuleClassLoader> plugins() {
    return new ArrayList<>(plugins.values());
  }

  List<Guest> guests() {
    return new ArrayList<>(guests.values());
  }

  private Map<String, ModuleClassLoader> newest() {
    Map<String, ModuleClassLoader> byName = new LinkedHashMap<>();
    for (ModuleClassLoader loader : plugins()) {
      byName.put(loader.plugin.name(), loader);
    }
    return byName;
  }

  private List<? extends PluginInfo> pluginsOfCaller() {
    AppClassLoader app = Callers.guest();
    return (app != null ? app : hostsLoader).active;
  }

  /** An app has the named plugins: its own where its jar brings one, and otherwise the shared. */
  @SuppressWarnings("unchecked") // The protocol fixes the types.
  private ClassLoader loadApp(String id, Map<String, Object> request) {
    Tree tree = Tree.fromWire(request.get("app"));
    ClassPath classPath =
        ClassPath.read(tree, Descriptor.read(tree, "conf/app.properties"), "conf/app.index");
    AppClassLoader app = new AppClassLoader(hostsLoader.host, classPath, request);
    Map<String, Plugin> bundled = Plugin.readBundled(Tree.fromWire(request.get("bundled")));
    Map<String, ModuleClassLoader> active = new LinkedHashMap<>();
    List<ModuleClassLoader> own = new ArrayList<>();
    for (String name : (List<String>) request.get("plugins")) {
      if (bundled.containsKey(name)) {
        active.put(name, new ModuleClassLoader(bundled.get(name), app, active));
        own.add(active.get(name));
      } else {
        active.put(name, newest().get(name));
      }
    }
    app.connect(active.values());
    guests.put(id, new Guest(app, own));
    return app;
  }

  /** Tomcat's loader defines a web app's classes, and asks ours only for what comes before them. */
  @SuppressWarnings("unchecked") // The protocol fixes the types.
  private Function<String, Object> loadWar(String id, Map<String, Object> request) {
    ClassPath classPath = ClassPath.of((List<File>) request.get("classPath"));
    AppClassLoader app = new AppClassLoader(hostsLoader.host, classPath, request);
    app.connect(newest().values());
    guests.put(id, new Guest(app, Collections.emptyList()));
    return new WarLookup(app);
  }

  private void stop(String id) {
    ModuleClassLoader plugin = plugins.get(id);
    if (plugin != null) {
      lifecycle.stop(plugin);
      GuestRedirects.runHooksOf(plugin);
      plugins.remove(id);
      hostsLoader.connect(newest().values());
      retirement.retire(id, Collections.singletonList(plugin), hostsLoader);
    }
    Guest guest = guests.get(id);
    if (guest != null) {
      guest.stop();
      guests.remove(id);
      retirement.retire(id, guest.loaders(), hostsLoader);
      ContextViews.forget(guest.app.face);
    }
  }
}
