package io.pandora.container.context;

import io.pandora.container.loader.IsolatedLoader;
import io.pandora.container.loader.ModuleClassLoader;
import io.pandora.container.model.Names;
import io.pandora.container.rewrite.ClassFile;
import io.pandora.container.rewrite.Redirect;
import io.pandora.container.source.Hit;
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

/** The table of the calls that are redirected in a plugin's code. docs/isolation.md says why. */
public final class PluginCalls {
  public static final String GET_LOADER = "getContextClassLoader";

  private static final String SET_LOADER = "setContextClassLoader";
  private static final String GET_PARENT = "getParent";
  private static final String GET_SYSTEM_LOADER = "getSystemClassLoader";
  private static final String LOADER = "java/lang/ClassLoader";
  private static final String SERVICE_LOADER = "java/util/ServiceLoader";
  private static final String DRIVER_MANAGER = "java/sql/DriverManager";
  private static final String PROXY = "java/lang/reflect/Proxy";
  private static final String TO_LOADER = "()Ljava/lang/ClassLoader;";
  private static final List<String> SEES_DRIVERS =
      Arrays.asList("getConnection", "getDriver", "getDrivers", "drivers", "deregisterDriver");

  private static final List<String> ASKS_SYSTEM_LOADER =
      Arrays.asList("getSystemResource", "getSystemResources", "getSystemResourceAsStream");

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

  private PluginCalls() {}

  private static void factories(String methods, String... owners) {
    for (String owner : owners) {
      FACTORIES.put(owner, Arrays.asList(methods.split(" ")));
    }
  }

  /** {@link #find} is asked only about a class that has one of these among its constants. */
  public static List<String> calledNames() {
    List<String> names = new ArrayList<>(FACTORIES.keySet());
    Collections.addAll(names, GET_LOADER, SET_LOADER, GET_PARENT, GET_SYSTEM_LOADER);
    Collections.addAll(names, SERVICE_LOADER, DRIVER_MANAGER, PROXY);
    names.addAll(ASKS_SYSTEM_LOADER);
    return names;
  }

  /** Null if calls to this method are left alone. */
  public static Redirect find(ClassFile.Member method, ModuleClassLoader loader) {
    String owner = method.owner;
    String name = method.name;
    if (FACTORIES.containsKey(owner)) {
      boolean finds = FACTORIES.get(owner).contains(name);
      return finds ? Redirect.surround(Redirects.class, "enterView") : null;
    }
    if (owner.equals(DRIVER_MANAGER)) {
      // On Java 8, any first use runs the one-time scan.
      return SEES_DRIVERS.contains(name)
          ? Redirect.replaceStatic(DriverRedirects.class)
          : Redirect.surround(Redirects.class, "enterApp");
    }
    if (owner.equals(SERVICE_LOADER)
        && method.is("load", "(Ljava/lang/Class;)Ljava/util/ServiceLoader;")) {
      return Redirect.passLoader(Redirects.class, "loaderForServices");
    }
    if (owner.equals(PROXY) && (name.equals("newProxyInstance") || name.equals("getProxyClass"))) {
      return Redirect.replaceStatic(Redirects.class);
    }
    if (ASKS_SYSTEM_LOADER.contains(name)) {
      boolean isJdks = owner.equals(LOADER) && method.descriptor.startsWith("(Ljava/lang/String;)");
      return isJdks ? Redirect.replaceStatic(Redirects.class) : null;
    }
    if (owner.equals(LOADER) && method.is(GET_SYSTEM_LOADER, TO_LOADER)) {
      return loader.isOpen() ? Redirect.replaceStatic(Redirects.class) : null;
    }
    Class<?> base = null;
    if (method.is(GET_LOADER, TO_LOADER) || method.is(SET_LOADER, "(Ljava/lang/ClassLoader;)V")) {
      base = Thread.class;
    } else if (method.is(GET_PARENT, TO_LOADER)) {
      base = ClassLoader.class;
    }
    boolean applies = base != null && descends(owner, base, loader);
    return applies ? Redirect.replace(Redirects.class, base) : null;
  }

  /** Reads superclasses without loading them: one of them may be the class being defined. */
  private static boolean descends(String type, Class<?> base, IsolatedLoader loader) {
    Set<String> seen = new HashSet<>();
    for (String at = type; seen.add(at); ) {
      String classFile = at + Names.CLASS;
      Class<?> jdk = loader.platform.jdkOrApiClass(Names.className(classFile), classFile);
      if (jdk != null) {
        return base.isAssignableFrom(jdk);
      }
      Hit hit = loader.locateWithLastResort(classFile);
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
