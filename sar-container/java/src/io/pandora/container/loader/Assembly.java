package io.pandora.container.loader;

import io.pandora.container.model.AppRequest;
import io.pandora.container.model.JvmLoader;
import io.pandora.container.model.LaunchOptions;
import io.pandora.container.model.Platform;
import io.pandora.container.model.Plugin;
import io.pandora.container.source.ClassPath;
import io.pandora.container.source.HotClasses;
import java.io.File;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Makes the loaders of a lone app, a host and each of its guests, all in one way, and holds what
 * they have in common. There is one for each launch. It never changes.
 */
public final class Assembly {
  final LaunchOptions options;
  final Platform platform;
  final DefineHook defineHook;
  final Workarounds workarounds;

  /** Null unless an earlier launch has stored the classes that it loaded. */
  final HotClasses hotClasses;

  public Assembly(LaunchOptions options, DefineHook defineHook, Workarounds workarounds) {
    this.options = options;
    this.platform = new Platform(options.hiddenClassPath);
    this.defineHook = defineHook;
    this.workarounds = workarounds;
    File stored = options.hotClassesToRead;
    this.hotClasses = stored == null ? null : HotClasses.open(stored);
  }

  /**
   * Makes an app's loader, joined to a loader for each of its plugins. It runs none of their code.
   *
   * @param plugins in starting order
   * @param shared loaders that a host has already, which are used for their plugins
   */
  public AppClassLoader assemble(
      AppRequest request, List<Plugin> plugins, Collection<ModuleClassLoader> shared) {
    AppClassLoader app =
        isPackaged(request)
            ? new PackagedLoader(this, classPathOf(request), request)
            : new AppClassLoader(this, classPathOf(request), request, request.visibleLoader);
    return join(app, request, plugins, shared);
  }

  /** The same for a lone app, with a {@link JvmBackedLoader}. */
  public AppClassLoader assembleOn(JvmLoader jvm, AppRequest request, List<Plugin> plugins) {
    AppClassLoader app = JvmBackedLoader.of(this, classPathOf(request), request, jvm);
    return join(app, request, plugins, Collections.emptyList());
  }

  private static boolean isPackaged(AppRequest request) {
    return request.classPath == null && !request.isInDevelopment;
  }

  private static ClassPath classPathOf(AppRequest request) {
    return request.classPath != null
        ? ClassPath.of(request.classPath)
        : ClassPath.read(request.tree, request.descriptor, "conf/app.index").behind(request.ahead);
  }

  private AppClassLoader join(
      AppClassLoader app,
      AppRequest request,
      List<Plugin> plugins,
      Collection<ModuleClassLoader> shared) {
    Map<String, ModuleClassLoader> loaders = new LinkedHashMap<>();
    for (Plugin plugin : plugins) {
      ModuleClassLoader loader = loaderOf(plugin, shared);
      loaders.put(
          plugin.name(), loader != null ? loader : new ModuleClassLoader(plugin, app, loaders));
    }
    app.connect(loaders.values());
    if (isPackaged(request) && !app.isGuest()) {
      workarounds.showHome(app, new File(request.tree.origin));
    }
    return app;
  }

  private static ModuleClassLoader loaderOf(Plugin plugin, Collection<ModuleClassLoader> loaders) {
    for (ModuleClassLoader loader : loaders) {
      if (loader.plugin == plugin) {
        return loader;
      }
    }
    return null;
  }
}
