package io.pandora.container.loader;

import io.pandora.container.model.Names;
import io.pandora.container.source.Exports;
import io.pandora.container.source.FilteredHits;
import io.pandora.container.source.Hit;
import java.util.ArrayList;
import java.util.List;

/** A list of providers for one interface, the JDK's or a library's, and when it crosses. */
public final class ServiceFile {
  private static final String JDK_FOLDER = "META-INF/services";

  public final String interfaceName;

  private ServiceFile(String interfaceName) {
    this.interfaceName = interfaceName;
  }

  /** Null if the resource is no service file. */
  public static ServiceFile named(String name, Workarounds workarounds) {
    if (!name.startsWith("META-INF/") || name.endsWith("/")) {
      return null;
    }
    String folder = Names.folderOf(name);
    boolean isList = folder.equals(JDK_FOLDER) || workarounds.holdsProviderLists(folder);
    return isList ? new ServiceFile(name.substring(folder.length() + 1)) : null;
  }

  /** Some files in these folders are named after no class. Those are ordinary resources. */
  public boolean namesAnInterface(IsolatedLoader one, IsolatedLoader other) {
    return identity(one) != null || identity(other) != null;
  }

  /** Something that is equal for two loaders if they see one class. Loads none of ours. */
  private Object identity(IsolatedLoader loader) {
    String classFile = Names.classFile(interfaceName);
    Class<?> outside = loader.platform.jdkOrApiClass(interfaceName, classFile);
    if (outside != null) {
      return outside;
    }
    Hit hit = loader.locateWithLastResort(classFile);
    hit = hit != null ? hit : inServersLibraries(classFile, loader);
    return hit != null ? hit.source : loader.platform.agentClass(interfaceName, classFile);
  }

  /** A web app also sees Tomcat's own libraries, which are the host's class path. */
  private static Hit inServersLibraries(String classFile, IsolatedLoader loader) {
    AppClassLoader app = loader.app();
    boolean isWebApp = loader == app && app.isGuest() && app.visibleLoader != app;
    if (!isWebApp || app.exports.plugins.isEmpty()) {
      return null;
    }
    AppClassLoader host = app.exports.plugins.get(0).app;
    return host.classPath.first(classFile);
  }

  /**
   * Returns the part of a file that crosses, or null, and lets the receiver load its providers.
   *
   * @param exports if not null, they must include the interface, the provider or the whole jar
   */
  Hit cross(Hit file, IsolatedLoader sender, IsolatedLoader receiver, Exports exports) {
    Object shared = identity(sender);
    if (shared == null || !shared.equals(identity(receiver))) {
      return null;
    }
    boolean unrestricted =
        exports == null || exports.isWhole(file.source) || isExported(sender, receiver);
    List<String> lines = FilteredHits.lines(file);
    List<String> kept = new ArrayList<>();
    boolean anyProvider = false;
    for (String line : lines) {
      String entry = line.indexOf('#') < 0 ? line : line.substring(0, line.indexOf('#'));
      String provider = sender.workarounds.providerIn(entry);
      String classFile = Names.classFile(provider);
      if (provider.isEmpty()) {
        kept.add(line);
      } else if ((unrestricted || exports.claims(classFile))
          && grant(classFile, IsolatedLoader.ownerOf(file), receiver)) {
        kept.add(line);
        anyProvider = true;
      }
    }
    if (!anyProvider) {
      return null;
    }
    return kept.size() == lines.size() ? file : FilteredHits.text(file, kept);
  }

  /** By any plugin: one plugin may provide for an interface that another exports. */
  private boolean isExported(IsolatedLoader sender, IsolatedLoader receiver) {
    String classFile = Names.classFile(interfaceName);
    ModuleClassLoader plugin = (ModuleClassLoader) sender;
    return receiver.app().exports.winner(classFile) != null
        || (receiver instanceof ModuleClassLoader && plugin.exports.claims(classFile));
  }

  /** False if the receiver would take the provider's name for another class, or must not see it. */
  private static boolean grant(String classFile, IsolatedLoader owner, IsolatedLoader receiver) {
    Hit provider = owner.locate(classFile);
    if (provider == null) {
      // The JDK's, or missing, which the receiver then reports as a class path would.
      return true;
    }
    if (receiver.locateWithLastResort(classFile) == null) {
      if (receiver.isClosedTo(provider)) {
        return false;
      }
      receiver.providers.putIfAbsent(classFile, provider);
    }
    return receiver.locateWithLastResort(classFile).source == provider.source;
  }
}
