package io.pandora.container;

import io.pandora.internal.Registry;
import java.io.File;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * What the launcher calls. Launchers of every release must keep working, so the request and the
 * reply hold JDK types only; docs/formats.md lists their keys.
 *
 * <p>Code on the way to {@code main} uses no lambda, regular expression or stream, since each costs
 * milliseconds in a cold JVM.
 */
public final class Container implements Function<Map<String, Object>, Map<String, Object>> {
  private static final Integer PACKAGED = 1;
  private static final Integer PLAIN_CLASS_PATH = 2;

  private static final Integer MANY_APPS = 3;

  /** The app's loader or the server, for {@link Status}. */
  static volatile Object running;

  @Override
  @SuppressWarnings("unchecked") // The protocol fixes the types.
  public Map<String, Object> apply(Map<String, Object> request) {
    Tree location = Tree.fromWire(request.get("location"));
    Tree bundled = Tree.fromWire(request.get("bundled"));
    boolean serves = MANY_APPS.equals(request.get("protocol"));
    boolean plain = serves || PLAIN_CLASS_PATH.equals(request.get("protocol"));
    if (!plain && !PACKAGED.equals(request.get("protocol"))) {
      throw new Refusal(
          (location != null ? location : bundled).origin
              + " has a container that is older than this app's launcher. Use a newer sar.");
    }
    Tree appTree = Tree.fromWire(request.get("app"));
    Descriptor descriptor = Descriptor.read(appTree, "conf/app.properties");
    if (plain && request.get("plugins") != null) {
      descriptor.set("plugins", String.join(",", (List<String>) request.get("plugins")));
    }
    List<Plugin> active = new Selection(descriptor, bundled, location).activePlugins();

    AppClassLoader app =
        new AppClassLoader(
            new Host(request, serves),
            plain
                ? ClassPath.of((List<File>) request.get("classPath"))
                : ClassPath.read(appTree, descriptor, "conf/app.index"),
            request);
    Map<String, ModuleClassLoader> loaders = new LinkedHashMap<>();
    for (Plugin plugin : active) {
      loaders.put(plugin.name(), new ModuleClassLoader(plugin, app, loaders));
    }
    app.connect(loaders.values());
    app.exports.refuseTies();
    Registry.setPlugins(active);
    Lifecycle lifecycle = new Lifecycle(app, loaders.values());
    running = serves ? new Server(app, loaders, lifecycle) : app;

    Map<String, Object> reply = new HashMap<>();
    reply.put("loader", app);
    reply.put("classPath", app.classPath.asProperty());
    reply.put("start", lifecycle);
    reply.put("server", serves ? running : null);
    return reply;
  }
}
