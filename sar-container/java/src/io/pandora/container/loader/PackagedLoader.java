package io.pandora.container.loader;

import io.pandora.container.model.AppRequest;
import io.pandora.container.source.ClassPath;

/**
 * The loader of an app that runs from its archive. Only its name differs: Spring Boot's DevTools
 * takes a loader whose name contains "AppClassLoader" for a developer's, and switches itself on.
 */
final class PackagedLoader extends AppClassLoader {
  static {
    registerAsParallelCapable();
  }

  PackagedLoader(Assembly assembly, ClassPath classPath, AppRequest request) {
    super(assembly, classPath, request, request.visibleLoader);
  }
}
