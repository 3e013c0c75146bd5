package io.pandora.container;

import io.pandora.api.SarInfo;
import io.pandora.container.compat.Libraries;
import io.pandora.container.context.Lifecycle;
import io.pandora.container.hosting.Server;
import io.pandora.container.loader.AppClassLoader;
import io.pandora.container.loader.Assembly;
import io.pandora.container.loader.DefineHook;
import io.pandora.container.loader.StartListener;
import io.pandora.container.model.AppRequest;
import io.pandora.container.model.LaunchOptions;
import io.pandora.container.model.Plugin;
import io.pandora.container.model.Refusal;
import io.pandora.container.model.Tree;
import io.pandora.container.startup.Preloader;
import io.pandora.container.startup.Verbose;
import io.pandora.internal.Registry;
import java.io.File;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * What the launcher calls. Launchers of every release must keep working, so the request and the
 * reply hold JDK types only; docs/formats.md lists their keys.
 *
 * <p>Code on the way to {@code main} uses no lambda, regular expression or stream, since each costs
 * milliseconds in a cold JVM.
 */
public final class Container
    implements Function<Map<String, Object>, Map<String, Object>>, Supplier<SarInfo> {
  /** The lone app's loader or the server, for {@link Status}. */
  static volatile Object running;

  /** The sar that this container came from, and whether it is a copy that a host has made. */
  private Tree sar;

  private boolean isHostsCopy;
  private SarInfo described;

  /** Answers {@code Pandora.sar()}. It is this class's job to spare a start a class load. */
  @Override
  public synchronized SarInfo get() {
    if (isHostsCopy) {
      return RunningSar.ofHost(sar);
    }
    if (described == null) {
      described = RunningSar.of(sar);
    }
    return described;
  }

  @Override
  public Map<String, Object> apply(Map<String, Object> request) {
    WarmUp warmUp = new WarmUp();
    warmUp.start();
    try {
      return launch(new LaunchOptions(request), new AppRequest(request));
    } catch (IllegalArgumentException e) {
      throw Refusal.orBug(e);
    } finally {
      warmUp.await();
    }
  }

  private synchronized void publishSar(LaunchOptions options, AppRequest request) {
    // On a plain class path, the parts of the bundled sar lie in several jars.
    if (request.locatedSar != null || !options.isDevelopment) {
      sar = request.locatedSar != null ? request.locatedSar : request.bundledSar;
      sar.anchor();
      isHostsCopy = options.confinesGuests;
      Registry.setSar(this);
    }
  }

  private Map<String, Object> launch(LaunchOptions options, AppRequest request) {
    List<Plugin> active = request.selectPlugins();
    publishSar(options, request);

    DefineHook defineHook = new Definer(options);
    StartListener listener = null;
    if (options.isVerbose()) {
      Verbose verbose = new Verbose(options.launcherTimes, defineHook);
      defineHook = verbose;
      listener = verbose.startListener();
    }
    Assembly assembly = new Assembly(options, defineHook, new Libraries());
    Map<String, Object> reply = new HashMap<>();
    AppClassLoader app =
        request.jvmLoaderSteps != null || request.asksForPlan
            ? TrainedAssembly.assemble(assembly, request, active, reply)
            : assembly.assemble(request, active, Collections.emptyList());
    app.exports.refuseTies();
    Registry.setPlugins(active);
    if (options.preloads
        && request.definer == null
        && request.ahead.isEmpty()
        && options.hotClassesToRead != null) {
      File order = new File(options.hotClassesToRead, Preloader.FILE);
      if (order.length() >= Preloader.MIN_BYTES) {
        Preloader.start(order, app);
      }
    }
    Lifecycle lifecycle = new Lifecycle(app, listener);
    Server server = options.isHost ? new Server(app, lifecycle, listener) : null;
    running = server != null ? server : app;

    reply.put("loader", app);
    reply.put("classPath", app.classPathProperty());
    reply.put("ahead", request.ahead);
    reply.put("start", lifecycle);
    reply.put("server", server);
    if (server != null) {
      reply.put("contextLoader", server.contextLoader());
    }
    return reply;
  }
}
