package io.pandora.container;

import io.pandora.container.loader.AppClassLoader;
import io.pandora.container.model.Names;
import io.pandora.container.model.Platform;
import io.pandora.container.rewrite.ClassFile;
import io.pandora.container.source.Hit;
import io.pandora.container.source.Source;
import java.io.IOException;
import java.util.Collection;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/**
 * Which of the app's classes a training may archive. The JVM that makes an AOT cache verifies them
 * with the shared sources alone, and fails on a class that needs any other. So a class stays out if
 * it names a type from elsewhere, or a subtype of one. Any thread may ask.
 */
final class Archivable implements Predicate<byte[]> {
  private final AppClassLoader app;
  private final Set<Source> shared;
  private final Map<String, Boolean> foreignTypes = new ConcurrentHashMap<>();

  /**
   * Such a package gets the version of the jar that is used first, and the JVM has its own order.
   */
  private final Set<String> splitPackages = new HashSet<>();

  Archivable(AppClassLoader app, Collection<Source> shared) throws IOException {
    this.app = app;
    this.shared = new HashSet<>(shared);
    Set<String> seen = new HashSet<>();
    for (Source source : shared) {
      for (String folder : source.packages()) {
        if (!seen.add(folder)) {
          splitPackages.add(folder);
        }
      }
    }
  }

  @Override
  public boolean test(byte[] classFile) {
    try {
      ClassFile file = new ClassFile(classFile);
      return !splitPackages.contains(Names.folderOf(file.name().concat(Names.CLASS)))
          && !anyIsForeign(file.namedTypes(), new HashSet<>());
    } catch (IOException | IndexOutOfBoundsException unreadable) {
      return false;
    }
  }

  /** {@code seen} ends a circle of supertypes. */
  private boolean anyIsForeign(Collection<String> types, Set<String> seen) throws IOException {
    for (String type : types) {
      Boolean known = foreignTypes.get(type);
      if (known == null && seen.add(type)) {
        known = isForeign(type, seen);
        foreignTypes.put(type, known);
      }
      if (Boolean.TRUE.equals(known)) {
        return true;
      }
    }
    return false;
  }

  /** A type that nobody has is missing for the JVM too, which is no trouble. */
  private boolean isForeign(String type, Set<String> seen) throws IOException {
    Hit hit = app.locateWithLastResort(type.concat(Names.CLASS));
    if (hit == null) {
      return Platform.isApi(type);
    }
    return !shared.contains(hit.source)
        || anyIsForeign(new ClassFile(hit.bytes()).supertypes(), seen);
  }
}
