package io.pandora.container;

import io.pandora.container.loader.AppClassLoader;
import io.pandora.container.loader.ModuleClassLoader;
import io.pandora.container.model.Names;
import io.pandora.container.source.ClassPath;
import io.pandora.container.source.Hit;
import io.pandora.container.source.JarSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Names the two jars behind a linkage error or a cast that has ended {@code main}, and the line
 * that mends it. The launcher finds it by name, and only then. Not API.
 *
 * <p>The JVM tells the classes only in its message, in words that change between releases. So every
 * word that has the form of a class name is looked up.
 */
public final class Advice {
  private static final Pattern CLASS_NAME = Pattern.compile("[\\w$]+(?:[./][\\w$]+)+");

  /** Ends a circle of causes. */
  private static final int MOST_CAUSES = 50;

  private final AppClassLoader app;
  private final Throwable error;

  private Advice(AppClassLoader app, Throwable error) {
    this.app = app;
    this.error = error;
  }

  /** Null if no two jars explain it. The deepest cause that has an answer is heard. */
  public static String on(Throwable thrown) {
    String advice = null;
    Throwable cause = Container.running instanceof AppClassLoader ? thrown : null;
    for (int depth = 0; cause != null && depth < MOST_CAUSES; depth++, cause = cause.getCause()) {
      if (cause instanceof LinkageError || cause instanceof ClassCastException) {
        String own = new Advice((AppClassLoader) Container.running, cause).find();
        advice = own != null ? own : advice;
      }
    }
    return advice;
  }

  private String find() {
    List<String> classFiles = classFilesIn(String.valueOf(error.getMessage()));
    for (String classFile : mayBeOfTwoCopies() ? classFiles : Collections.<String>emptyList()) {
      String advice = ofTwoCopies(classFile);
      if (advice != null) {
        return advice;
      }
    }
    boolean isOfVersions =
        error instanceof IncompatibleClassChangeError || error instanceof VerifyError;
    return isOfVersions ? ofOtherVersion(classFiles) : null;
  }

  /** A member is missing from one copy alone, and an object of the JDK's descends from neither. */
  private boolean mayBeOfTwoCopies() {
    if (error instanceof ClassCastException) {
      return !String.valueOf(error.getMessage()).matches("(?s)(class )?java\\..*");
    }
    return !(error instanceof NoSuchMethodError
        || error instanceof NoSuchFieldError
        || error instanceof AbstractMethodError
        || error instanceof NoClassDefFoundError);
  }

  /** The last comes first, since the JVM ends with the type that differs. */
  private static List<String> classFilesIn(String message) {
    List<String> files = new ArrayList<>();
    for (Matcher word = CLASS_NAME.matcher(message); word.find(); ) {
      String name = word.group().replace('.', '/');
      // It may be a member of a class, or follow the L of a descriptor.
      files.add(Names.folderOf(name) + Names.CLASS);
      files.add(name.substring(name.startsWith("L") ? 1 : 0) + Names.CLASS);
    }
    Collections.reverse(files);
    return files;
  }

  private String ofTwoCopies(String classFile) {
    String name = Names.className(classFile);
    Hit apps = app.locate(classFile);
    if (apps == null) {
      return null;
    }
    // A loader constraint also stops the second copy from being loaded.
    int copiesInUse = error.getClass() == LinkageError.class ? 1 : 2;
    for (ModuleClassLoader plugin : likeliestFirst()) {
      Hit own = plugin.locate(classFile);
      int resolved = (app.hasResolved(name) ? 1 : 0) + (plugin.hasResolved(name) ? 1 : 0);
      if (own != null && own.source != apps.source && resolved >= copiesInUse) {
        String packages = packagesOf(own);
        return String.format(
            "%s has two copies: %s, and %s.%n  To use the app's on both sides, add import.packages"
                + " = [\"%s\"] to %s,%n  or %s to its importPackages in Maven or Gradle.",
            name, placeOf(apps), placeOf(own), packages, tableOf(plugin), packages);
      }
    }
    return null;
  }

  /** The code in the top frame was built for another version of one of these classes. */
  private String ofOtherVersion(List<String> classFiles) {
    StackTraceElement[] frames = error.getStackTrace();
    Hit caller = frames.length == 0 ? null : definitionOf(frames[0].getClassName());
    if (caller == null) {
      return null;
    }
    ClassLoader owner = caller.source.owner();
    ModuleClassLoader plugin = owner == app ? null : (ModuleClassLoader) owner;
    Hit used = null;
    for (String classFile : classFiles) {
      Hit hit = plugin == null ? app.locate(classFile) : plugin.locate(classFile);
      used = hit != null && hit.source != caller.source ? hit : used;
    }
    if (used == null) {
      return null;
    }
    ClassLoader supplier = used.source.owner();
    if (plugin == null && supplier != app && !((ModuleClassLoader) supplier).isOpen()) {
      return String.format(
          "the app was built for another version of %s.%n  If a sar on the server supplies it, go"
              + " back to the earlier sar, or build the app with this one.%n  `pandora check JAR"
              + " --location SAR` lists all that breaks.",
          supplier);
    }
    if (!(caller.source instanceof JarSource)) {
      return null;
    }
    String fact = placeOf(caller) + " was built for another version than " + placeOf(used) + ".";
    return String.format("%s%n  %s", fact, cureFor(plugin, caller, used));
  }

  private String cureFor(ModuleClassLoader plugin, Hit caller, Hit used) {
    if (plugin == null) {
      return String.format(
          "Run the doctor, which finds the edit that ends this: `pandora doctor`, `mvn"
              + " pandora:doctor`%n  or `gradle pandoraDoctor`. One cure may be to isolate %s.",
          artifactOf(caller));
    }
    if (used.source.owner() == plugin) {
      return String.format(
          "Add %s:VERSION to the setting `override` of %s.", artifactOf(used), plugin);
    }
    return plugin.isOpen()
        ? String.format("Add %s to the setting `keep` of %s.", artifactOf(used), plugin)
        : String.format("Take %s out of the imports of %s.", packagesOf(used), plugin);
  }

  private Hit definitionOf(String className) {
    String classFile = Names.classFile(className);
    Hit hit = app.hasResolved(className) ? app.locate(classFile) : null;
    for (ModuleClassLoader plugin : likeliestFirst()) {
      if (hit == null && plugin.hasResolved(className)) {
        hit = plugin.locate(classFile);
      }
    }
    return hit != null ? hit : app.locate(classFile);
  }

  /** Those whose classes the message or the frames name come first. */
  private List<ModuleClassLoader> likeliestFirst() {
    List<String> named = classFilesIn(String.valueOf(error.getMessage()));
    for (StackTraceElement frame : error.getStackTrace()) {
      named.add(Names.classFile(frame.getClassName()));
    }
    List<ModuleClassLoader> plugins = new ArrayList<>();
    for (ModuleClassLoader plugin : app.exports.plugins) {
      boolean isNamed = named.stream().anyMatch(plugin.exports::claims);
      plugins.add(isNamed ? 0 : plugins.size(), plugin);
    }
    return plugins;
  }

  private static String placeOf(Hit hit) {
    return hit.source.name + " of " + hit.source.owner();
  }

  /** A library's types name each other, so the pattern is for all of its jar. */
  private static String packagesOf(Hit hit) {
    String own = Names.folderOf(hit.name);
    String root = own;
    if (hit.source instanceof JarSource) {
      for (String other : ((JarSource) hit.source).index.packages()) {
        while (!root.isEmpty() && !(other + "/").startsWith(root + "/")) {
          root = Names.folderOf(root);
        }
      }
    }
    // A first word alone, such as com, is no library's.
    boolean isLibrary = root.contains("/") || root.length() > "com".length();
    return (isLibrary ? root : own).replace('/', '.') + ".**";
  }

  /** A plugin that the app's one line makes has no table until the user writes one. */
  private String tableOf(ModuleClassLoader plugin) {
    String table = "[plugins." + plugin.plugin.name() + "]";
    for (JarSource jar : plugin.classPath.jars) {
      String artifact = artifactOf(jar.name, plugin);
      if (plugin.isOpen() && artifact.endsWith(":" + plugin.plugin.name())) {
        return table + " with isolate = \"" + artifact + "\"";
      }
    }
    return table;
  }

  private String artifactOf(Hit hit) {
    return artifactOf(hit.source.name, hit.source.owner());
  }

  private String artifactOf(String jar, ClassLoader owner) {
    ClassPath path = owner == app ? app.classPath : ((ModuleClassLoader) owner).classPath;
    String[] parts = path.coordinatesOf(jar).split(":", -1);
    return parts.length > 1 ? parts[0] + ":" + parts[1] : "GROUP:ARTIFACT of " + jar;
  }
}
