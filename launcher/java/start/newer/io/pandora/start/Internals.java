package io.pandora.start;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.net.URL;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.zip.ZipFile;

/** Changes the fields of the JVM's own loader, and opens the JDK's members that go with that. */
final class Internals {
  private static final String PACKAGE = "jdk.internal.loader.";
  private static final int FIRST_JAVA_WITHOUT_CHECKS = 24;

  final ClassLoader loader;

  /** While this is set, the loader's class path answers with what it holds itself. */
  final ThreadLocal<Boolean> asksForOwn = new ThreadLocal<>();

  private final Class<?> builtIn = Class.forName(PACKAGE + "BuiltinClassLoader");
  private final Class<?> parentType;
  private final Consumer<AccessibleObject> classPath;

  /** Makes a class path of the launcher and the agents. The loader has its old one still. */
  @SuppressWarnings("unchecked") // PandoraClassPath is such a consumer.
  Internals(ClassLoader loader, ZipFile startJar, URL launcher)
      throws ReflectiveOperationException, IOException {
    this.loader = loader;
    MethodHandles.Lookup inPackage = MethodHandles.privateLookupIn(builtIn, MethodHandles.lookup());
    parentType = inPackage.defineClass(read(startJar, "PandoraParent"));
    Class<?> classPathType = inPackage.defineClass(read(startJar, "PandoraClassPath"));

    // The list has the start jar, without the entries of its manifest, and then the agents.
    Object old = loaderField(builtIn, "ucp").get(loader);
    List<URL> jars =
        new ArrayList<>(Arrays.asList((URL[]) old.getClass().getMethod("getURLs").invoke(old)));
    jars.set(0, launcher);
    boolean takesCheck = Runtime.version().feature() < FIRST_JAVA_WITHOUT_CHECKS;
    classPath =
        (Consumer<AccessibleObject>)
            classPathType.getConstructors()[0].newInstance(jars, asksForOwn, takesCheck);
  }

  private static byte[] read(ZipFile jar, String simpleName) throws IOException {
    String name = PACKAGE.replace('.', '/').concat(simpleName).concat(".class");
    try (InputStream in = jar.getInputStream(jar.getEntry(name))) {
      return in.readAllBytes();
    }
  }

  /** The start jar's manifest opens this package. */
  private static Field loaderField(Class<?> owner, String name) throws NoSuchFieldException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  /** From here on the loader finds none of the app's classes by itself, and none of ours. */
  void replaceClassPath() throws ReflectiveOperationException {
    loaderField(builtIn, "ucp").set(loader, classPath);
    // JDK 11 adds an agent through a second field.
    for (Field field : loader.getClass().getDeclaredFields()) {
      if (field.getName().equals("ucp")) {
        open(field).set(loader, classPath);
      }
    }
  }

  /** {@code ClassLoader.getParent} reads another field, and so still gives the JDK's loader. */
  void connect(
      Function<String, Object> classes,
      BiFunction<String, Boolean, List<URL>> resources,
      Supplier<URL[]> urls,
      Function<String, URL> sources)
      throws ReflectiveOperationException {
    Object parent = parentType.getConstructors()[0].newInstance(classes);
    classPath
        .getClass()
        .getMethod("connect", BiFunction.class, Supplier.class, Function.class)
        .invoke(classPath, resources, urls, sources);
    loaderField(builtIn, "parent").set(loader, parent);
  }

  <T extends AccessibleObject> T open(T member) {
    classPath.accept(member);
    return member;
  }

  Method method(Class<?> owner, String name, Class<?>... parameters) throws NoSuchMethodException {
    return open(owner.getDeclaredMethod(name, parameters));
  }

  Method builtInMethod(String name, Class<?>... parameters) throws NoSuchMethodException {
    return method(builtIn, name, parameters);
  }

  /** Reflection hides the fields of {@code ClassLoader}. This lookup does not. */
  private MethodHandles.Lookup trusted() throws ReflectiveOperationException {
    Field field = MethodHandles.Lookup.class.getDeclaredField("IMPL_LOOKUP");
    return (MethodHandles.Lookup) open(field).get(null);
  }

  /** The packages that the loader has defined, by name. */
  @SuppressWarnings("unchecked") // So the JDK declares it.
  Map<String, Object> packages() throws ReflectiveOperationException {
    Class<?> type = Class.forName("java.util.concurrent.ConcurrentHashMap");
    return (Map<String, Object>)
        trusted().findVarHandle(ClassLoader.class, "packages", type).get(loader);
  }

  /** The new system loader also gets the services of the modules that the JVM's own defines. */
  void setSystemLoader(ClassLoader system) throws ReflectiveOperationException {
    Class<?> catalogs = Class.forName("jdk.internal.module.ServicesCatalog");
    Object catalog = method(catalogs, "getServicesCatalog", ClassLoader.class).invoke(null, system);
    Method register = method(catalogs, "register", Module.class);
    for (Module module : ModuleLayer.boot().modules()) {
      if (module.getClassLoader() == loader) {
        register.invoke(catalog, module);
      }
    }
    trusted().findStaticVarHandle(ClassLoader.class, "scl", ClassLoader.class).setVolatile(system);
  }
}
