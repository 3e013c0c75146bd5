package io.pandora.launcher;

import java.io.File;
import java.net.URL;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * A sar that runs under many apps, in Tomcat or {@code pandora host}. Each method is one step of
 * the container's server, for the plugin or app that the caller has given an {@code id}. The steps'
 * names and keys are frozen; docs/formats.md lists them. Any thread may call.
 */
final class SharedSar {
  private final BiFunction<String, Map<String, Object>, Object> server;

  SharedSar(BiFunction<String, Map<String, Object>, Object> server) {
    this.server = server;
  }

  /** Sends a call for many apps, and starts the sar's plugins. */
  static SharedSar start(ContainerCall call) throws Refusal {
    ClassLoader jdk = ClassLoader.getSystemClassLoader().getParent();
    call.send(jdk);
    call.startPlugins();
    return new SharedSar(call.server());
  }

  /** {@code sar} holds just that plugin. */
  void loadPlugin(String id, Tree sar) throws Refusal {
    Map<String, Object> request = requestFor(id);
    request.put("sar", ContainerCall.encode(sar));
    refusableStep("load-plugin", request);
  }

  /** Returns the app's loader. */
  ClassLoader loadApp(String id, String name, Installation app, List<String> plugins)
      throws Refusal {
    Map<String, Object> request = requestFor(id);
    request.put("name", name);
    request.put("plugins", plugins);
    ContainerCall.describeApp(app, request);
    return (ClassLoader) refusableStep("load-app", request);
  }

  /**
   * @param loader Tomcat's, which goes on defining the web app's own classes
   * @param descriptor the file in which it chooses its plugins, or null if it takes all
   */
  Exports loadWar(
      String id, String name, ClassLoader loader, List<File> classPath, byte[] descriptor)
      throws Refusal {
    Map<String, Object> request = warRequest(id, name, loader, classPath);
    if (descriptor == null) {
      return new Exports(refusableStep("load-war", request));
    }
    // A step of its own, so that an older container refuses it and does not give all plugins.
    request.put("descriptor", descriptor);
    return new Exports(refusableStep("load-choosing-war", request));
  }

  /**
   * The same for a web app that carries plugins of its own.
   *
   * @param classPath has the server's libraries too, since those plugins may import from them
   * @param definer gives a class of that path as Tomcat's own rules would, or null
   */
  Exports loadCarryingWar(
      String id,
      String name,
      ClassLoader loader,
      List<File> classPath,
      byte[] descriptor,
      Tree carried,
      Function<String, Class<?>> definer)
      throws Refusal {
    Map<String, Object> request = warRequest(id, name, loader, classPath);
    request.put("descriptor", descriptor == null ? new byte[0] : descriptor);
    request.put("bundled", ContainerCall.encode(carried));
    request.put("definer", definer);
    return new Exports(refusableStep("load-carrying-war", request));
  }

  private static Map<String, Object> warRequest(
      String id, String name, ClassLoader loader, List<File> classPath) {
    Map<String, Object> request = requestFor(id);
    request.put("name", name);
    request.put("mainClass", "");
    request.put("face", loader);
    request.put("classPath", classPath);
    return request;
  }

  /** Starts a plugin's activator, or those of the plugins that an app has brought. */
  void start(String id) throws Refusal {
    refusableStep("start", requestFor(id));
  }

  /** Null while the app has not exited. */
  Integer exitStatus(String id) {
    return (Integer) step("exit-status", id);
  }

  /** Ends an app as if it had exited with status 1. */
  void fail(String id) {
    step("fail", id);
  }

  /** Returns a line for each shutdown hook that was cut off. Release 0.1.0 tells of none. */
  @SuppressWarnings("unchecked") // The protocol fixes the type.
  List<String> stop(String id) {
    List<String> cutOff = (List<String>) step("stop", id);
    return cutOff != null ? cutOff : Collections.<String>emptyList();
  }

  void stopAll() {
    step("stop-all", "");
  }

  /** Collects garbage, and returns the stopped ids whose loaders something still holds. */
  @SuppressWarnings("unchecked") // The protocol fixes the type.
  List<String> collect() {
    return (List<String>) step("collect", "");
  }

  private static Map<String, Object> requestFor(String id) {
    Map<String, Object> request = new HashMap<>();
    request.put("id", id);
    return request;
  }

  /** For a step that the container has no reason to refuse. */
  private Object step(String step, String id) {
    return server.apply(step, requestFor(id));
  }

  private Object refusableStep(String step, Map<String, Object> request) throws Refusal {
    try {
      return server.apply(step, request);
    } catch (IllegalArgumentException thrown) {
      throw ContainerCall.refusalOrRethrow(thrown, server);
    }
  }

  /** What the plugins export to one web app. */
  @SuppressWarnings("unchecked") // The protocol fixes the types.
  static final class Exports {
    /** Takes a class's name, or a resource's after a slash. */
    private final Function<String, Object> lookup;

    private Exports(Object lookup) {
      this.lookup = (Function<String, Object>) lookup;
    }

    /** Null if no plugin exports it. */
    Class<?> findClass(String name) {
      return name.indexOf('/') < 0 ? (Class<?>) lookup.apply(name) : null;
    }

    List<URL> findResources(String name) {
      return (List<URL>) lookup.apply("/" + name);
    }
  }
}
