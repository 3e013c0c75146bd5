package io.pandora.container;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A list of providers for one interface, in the JDK's format or Dubbo's, and when it crosses. */
final class ServiceFile {
  private static final List<String> FOLDERS =
      Arrays.asList(
          "META-INF/services",
          "META-INF/dubbo",
          "META-INF/dubbo/internal",
          "META-INF/dubbo/external");

  final String interfaceName;

  private ServiceFile(String interfaceName) {
    this.interfaceName = interfaceName;
  }

  /** Null if the resource is no service file. */
  static ServiceFile named(String name) {
    if (!name.startsWith("META-INF/") || name.endsWith("/")) {
      return null;
    }
    String folder = Names.folderOf(name);
    return FOLDERS.contains(folder) ? new ServiceFile(name.substring(folder.length() + 1)) : null;
  }

  /** Some files in these folders are named after no class. Those are ordinary resources. */
  boolean namesAnInterface(IsolatedLoader one, IsolatedLoader other) {
    return identity(one) != null || identity(other) != null;
  }

  /** Something that is equal for two loaders if they see one class. Loads none of ours. */
  private Object identity(IsolatedLoader loader) {
    String classFile = Names.classFile(interfaceName);
    Class<?> outside = loader.host.jdkOrApiClass(interfaceName, classFile);
    if (outside != null) {
      return outside;
    }
    Hit hit = loader.locateAnyhow(classFile);
    return hit != null ? hit.source : loader.host.agentClass(interfaceName, classFile);
  }

  /**
   * Returns the part of a file that crosses, or null, and lets the receiver load its providers.
   *
   * @param exports if not null, they must include the interface or the provider
   */
  Hit cross(Hit file, IsolatedLoader sender, IsolatedLoader receiver, Exports exports) {
    Object shared = identity(sender);
    if (shared == null || !shared.equals(identity(receiver))) {
      return null;
    }
    boolean unrestricted = exports == null || isExported(sender, receiver);
    List<String> lines = FilteredHits.lines(file);
    List<String> kept = new ArrayList<>();
    boolean anyProvider = false;
    for (String line : lines) {
      String entry = line.indexOf('#') < 0 ? line : line.substring(0, line.indexOf('#'));
      String provider = entry.substring(entry.indexOf('=') + 1).trim();
      String classFile = Names.classFile(provider);
      if (provider.isEmpty()) {
        kept.add(line);
      } else if ((unrestricted || exports.claims(classFile))
          && grant(classFile, file.source.loader, receiver)) {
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
    return ContextViews.appOf(receiver).exports.winner(classFile) != null
        || (receiver instanceof ModuleClassLoader && plugin.exports.claims(classFile));
  }

  /** False if the receiver would take the provider's name for another class. */
  private static boolean grant(String classFile, IsolatedLoader owner, IsolatedLoader receiver) {
    Hit provider = owner.locate(classFile);
    if (provider == null) {
      // The JDK's, or missing, which the receiver then reports as a class path would.
      return true;
    }
    if (receiver.locateAnyhow(classFile) == null) {
      receiver.providers.putIfAbsent(classFile, provider);
    }
    return receiver.locateAnyhow(classFile).source == provider.source;
  }
}
