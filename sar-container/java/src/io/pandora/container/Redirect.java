package io.pandora.container;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A kind of call in plugin code that is redirected, and the table of them all. */
final class Redirect {
  static final String HOOKS = "io/pandora/container/Redirects";
  static final String GET_LOADER = "getContextClassLoader";

  private static final String THREAD = "java/lang/Thread";
  private static final String LOADER = "java/lang/ClassLoader";
  private static final String SERVICE_LOADER = "java/util/ServiceLoader";
  private static final String DRIVER_MANAGER = "java/sql/DriverManager";
  private static final String PROXY = "java/lang/reflect/Proxy";
  private static final String TO_LOADER = "()Ljava/lang/ClassLoader;";
  private static final List<String> SEES_DRIVERS =
      Arrays.asList("getConnection", "getDriver", "getDrivers", "drivers", "deregisterDriver");

  private static final List<String> ASKS_SYSTEM_LOADER =
      Arrays.asList("getSystemResource", "getSystemResources", "getSystemResourceAsStream");

  private static final String GUEST_HOOKS = "io/pandora/container/GuestRedirects";
  private static final String RUNTIME = "java/lang/Runtime";
  private static final List<String> CLAIMS_THE_JVM =
      Arrays.asList(
          "java/lang/System.exit",
          RUNTIME + ".exit",
          RUNTIME + ".halt",
          RUNTIME + ".addShutdownHook",
          RUNTIME + ".removeShutdownHook",
          "java/net/URL.setURLStreamHandlerFactory");

  /** JDK classes that find providers through the context loader, and the methods that do. */
  private static final Map<String, List<String>> FACTORIES = new HashMap<>();

  static {
    factories(
        "newInstance newFactory newNSInstance createXMLReader",
        "javax/xml/parsers/DocumentBuilderFactory",
        "javax/xml/parsers/SAXParserFactory",
        "javax/xml/transform/TransformerFactory",
        "javax/xml/transform/sax/SAXTransformerFactory",
        "javax/xml/xpath/XPathFactory",
        "javax/xml/validation/SchemaFactory",
        "javax/xml/datatype/DatatypeFactory",
        "javax/xml/stream/XMLInputFactory",
        "javax/xml/stream/XMLOutputFactory",
        "javax/xml/stream/XMLEventFactory",
        "javax/xml/bind/JAXBContext",
        "org/xml/sax/helpers/XMLReaderFactory",
        "org/w3c/dom/bootstrap/DOMImplementationRegistry");
    factories(
        "<init> lookup lookupLink doLookup getInitialContext getObjectInstance getURLContext",
        "javax/naming/Context",
        "javax/naming/InitialContext",
        "javax/naming/directory/DirContext",
        "javax/naming/directory/InitialDirContext",
        "javax/naming/ldap/LdapContext",
        "javax/naming/ldap/InitialLdapContext",
        "javax/naming/spi/NamingManager",
        "javax/naming/spi/DirectoryManager");
    factories(
        "<init>", "javax/script/ScriptEngineManager", "javax/security/auth/login/LoginContext");
  }

  enum Kind {
    /** Calls the hook of the same name in place of the method. */
    REPLACE,
    /** Makes the call with another loader on the thread. */
    SURROUND,
    /** Calls the overload that takes a loader. It stays in the caller's package, for access. */
    PASS_LOADER
  }

  final Kind kind;

  /** REPLACE: the class with the hook. Otherwise the hook that gives or sets the loader. */
  final String hook;

  /** REPLACE: the type in which the hook takes the receiver, if there is one. */
  final String receiver;

  Redirect(Kind kind, String hook, String receiver) {
    this.kind = kind;
    this.hook = hook;
    this.receiver = receiver;
  }

  /** What to do in a method with this descriptor. */
  Redirect within(String descriptor) {
    return LOADER.equals(receiver) && descriptor.endsWith(")Z")
        ? new Redirect(kind, "io/pandora/container/AncestryRedirects", receiver)
        : this;
  }

  private static void factories(String methods, String... owners) {
    for (String owner : owners) {
      FACTORIES.put(owner, Arrays.asList(methods.split(" ")));
    }
  }

  /** A class with none of these among its constants makes no redirected call. */
  static List<String> telltales() {
    List<String> names = new ArrayList<>(FACTORIES.keySet());
    Collections.addAll(names, GET_LOADER, "setContextClassLoader", "getParent");
    Collections.addAll(names, SERVICE_LOADER, DRIVER_MANAGER, PROXY);
    Collections.addAll(names, "exit", "halt", "addShutdownHook", "removeShutdownHook");
    names.add("setURLStreamHandlerFactory");
    names.addAll(ASKS_SYSTEM_LOADER);
    return names;
  }

  /** Null if calls to this method are left alone. */
  static Redirect of(ClassFile.Member method, ClassFile caller, IsolatedLoader loader) {
    String owner = method.owner;
    String name = method.name;
    if (loader.host.confinesGuests && CLAIMS_THE_JVM.contains(owner + "." + name)) {
      return new Redirect(Kind.REPLACE, GUEST_HOOKS, owner.equals(RUNTIME) ? owner : null);
    }
    if (!(loader instanceof ModuleClassLoader && ((ModuleClassLoader) loader).redirects)) {
      return null;
    }
    if (FACTORIES.containsKey(owner)) {
      boolean finds = FACTORIES.get(owner).contains(name);
      return finds ? new Redirect(Kind.SURROUND, "enterView", null) : null;
    }
    if (owner.equals(DRIVER_MANAGER)) {
      // On Java 8, any first use runs the one-time scan.
      return SEES_DRIVERS.contains(name)
          ? new Redirect(Kind.REPLACE, "io/pandora/container/DriverRedirects", null)
          : new Redirect(Kind.SURROUND, "enterApp", null);
    }
    if (owner.equals(SERVICE_LOADER)
        && method.is("load", "(Ljava/lang/Class;)Ljava/util/ServiceLoader;")) {
      return new Redirect(Kind.PASS_LOADER, "loaderForServices", null);
    }
    if (owner.equals(PROXY) && (name.equals("newProxyInstance") || name.equals("getProxyClass"))) {
      return new Redirect(Kind.REPLACE, HOOKS, null);
    }
    if (owner.equals("java/lang/Class") && name.equals("getMethod")) {
      return caller.hasString(GET_LOADER) ? new Redirect(Kind.REPLACE, HOOKS, owner) : null;
    }
    if (ASKS_SYSTEM_LOADER.contains(name)) {
      boolean isJdks = owner.equals(LOADER) && method.descriptor.startsWith("(Ljava/lang/String;)");
      return isJdks ? new Redirect(Kind.REPLACE, HOOKS, null) : null;
    }
    String base = null;
    if (method.is(GET_LOADER, TO_LOADER)
        || method.is("setContextClassLoader", "(Ljava/lang/ClassLoader;)V")) {
      base = THREAD;
    } else if (method.is("getParent", TO_LOADER)) {
      base = LOADER;
    }
    boolean applies = base != null && descends(owner, base, loader);
    return applies ? new Redirect(Kind.REPLACE, HOOKS, base) : null;
  }

  /** Reads superclasses without loading them: one of them may be the class being defined. */
  private static boolean descends(String type, String base, IsolatedLoader loader) {
    Set<String> seen = new HashSet<>();
    for (String at = type; seen.add(at); ) {
      String classFile = at + Names.CLASS;
      Class<?> jdk = loader.host.jdkOrApiClass(Names.className(classFile), classFile);
      if (jdk != null) {
        return (base.equals(THREAD) ? Thread.class : ClassLoader.class).isAssignableFrom(jdk);
      }
      Hit hit = loader.locateAnyhow(classFile);
      if (hit == null) {
        return false;
      }
      try {
        at = new ClassFile(hit.bytes()).superName();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return false;
  }
}
