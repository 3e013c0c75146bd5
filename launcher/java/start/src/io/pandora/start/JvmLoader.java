package io.pandora.start;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.security.SecureClassLoader;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/**
 * The JVM's own loader, as steps that the launcher and the container take. They may be of other
 * releases than this class, so the steps are frozen; docs/formats.md lists them. Any thread may
 * take those that come after {@code connect}.
 */
public final class JvmLoader implements BiFunction<String, Object[], Object> {
  private static final String PLAN = "META-INF/pandora-plan";

  /** The section of the manifest that has the class path which only HotSpot reads. */
  private static final String SECTION = "pandora-plan";

  /**
   * Options with which an agent runs or is expected. The Rust module {@code class_archive} has the
   * same.
   */
  private static final String[] AGENTS = {
    "-javaagent:",
    "-agentlib:",
    "-agentpath:",
    "-Xrun",
    "java.instrument",
    "+EnableDynamicAgentLoading",
    "jdk.attach.allowAttachSelf"
  };

  private final File folder;
  private final String plan;

  /** The launcher, and then a jar for each source of the plan, relative to {@link #folder}. */
  private final String[] classPath;

  private final Internals internals;
  private final LauncherView view;
  private final Method definePackage;
  private final Method define;

  /** Found on first use. Two threads may each find it. */
  private volatile Map<String, Object> packages;

  /** Puts a view in place of the system loader, which shows none of the archived classes. */
  public JvmLoader(URL launcher)
      throws ReflectiveOperationException, IOException, URISyntaxException {
    URL own = JvmLoader.class.getProtectionDomain().getCodeSource().getLocation();
    File file = new File(own.toURI());
    folder = file.getParentFile();
    try (JarFile jar = new JarFile(file, false)) {
      plan = textOf(jar.getInputStream(jar.getEntry(PLAN)));
      classPath = jar.getManifest().getAttributes(SECTION).getValue("Class-Path").split(" ", -1);
      internals = new Internals(JvmLoader.class.getClassLoader(), jar, launcher);
    }
    view = new LauncherView(internals);
    definePackage =
        internals.builtInMethod("defineOrCheckPackage", String.class, Manifest.class, URL.class);
    define =
        internals.method(
            ClassLoader.class,
            "defineClass",
            String.class,
            byte[].class,
            int.class,
            int.class,
            ProtectionDomain.class);
    internals.replaceClassPath();
    internals.setSystemLoader(view);
  }

  private static String textOf(InputStream in) throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    byte[] buffer = new byte[1 << 13];
    for (int count; (count = in.read(buffer)) >= 0; ) {
      text.write(buffer, 0, count);
    }
    return text.toString("UTF-8");
  }

  @Override
  public Object apply(String step, Object[] with) {
    try {
      return take(step, with);
    } catch (ReflectiveOperationException | IOException e) {
      throw new IllegalStateException("this JDK's own loader cannot take the step " + step, e);
    }
  }

  @SuppressWarnings("unchecked") // The protocol fixes the types.
  private Object take(String step, Object[] with) throws ReflectiveOperationException, IOException {
    switch (step) {
      case "loader":
        return internals.loader;
      case "plan":
        return plan;
      case "objection":
        return objection();
      case "url":
        return new File(folder, classPath[(Integer) with[0] + 1])
            .getCanonicalFile()
            .toURI()
            .toURL();
      case "domain":
        return domain((URL) with[0], (CodeSource) with[1]);
      case "connect":
        internals.connect(
            (Function<String, Object>) with[0],
            (BiFunction<String, Boolean, List<URL>>) with[1],
            (Supplier<URL[]>) with[2],
            (Function<String, URL>) with[3]);
        return null;
      case "lock":
        return view.lockOf((String) with[0]);
      case "loaded":
        return view.loaded((String) with[0]);
      case "package":
        return call(definePackage, internals.loader, with);
      case "borrow":
        return borrow((Package) with[0]);
      case "define":
        return call(define, internals.loader, with[0], with[1], 0, lengthOf(with[1]), with[2]);
      case "define-from":
        return defineFrom(with[0], with[1], with[2], unescaped((String) with[3]));
      default:
        throw new UnsupportedOperationException(step);
    }
  }

  /** An agent shares the JVM's own loader, and misses the classes that it has loaded ahead. */
  private String objection() throws ReflectiveOperationException {
    Method options = internals.method(Class.forName("jdk.internal.misc.VM"), "getRuntimeArguments");
    for (String option : (String[]) call(options, null)) {
      for (String agent : AGENTS) {
        if (option.contains(agent)) {
          return "the JVM's options have an agent, or expect one";
        }
      }
    }
    return null;
  }

  /** The domain that the JVM gives the archived classes of a jar, with another code source. */
  private Object domain(URL jar, CodeSource shown) throws ReflectiveOperationException {
    Method find =
        internals.method(SecureClassLoader.class, "getProtectionDomain", CodeSource.class);
    Object domain = call(find, internals.loader, new CodeSource(jar, (CodeSigner[]) null));
    internals.open(ProtectionDomain.class.getDeclaredField("codesource")).set(domain, shown);
    return domain;
  }

  private Object borrow(Package foreign) throws ReflectiveOperationException {
    if (packages == null) {
      packages = internals.packages();
    }
    return packages.putIfAbsent(foreign.getName(), foreign);
  }

  /** The JVM archives a class only if its source, which may be null, is on the class path. */
  private Object defineFrom(Object name, Object bytes, Object domain, Object source)
      throws NoSuchMethodException {
    Method withSource =
        internals.method(
            ClassLoader.class,
            "defineClass1",
            ClassLoader.class,
            String.class,
            byte[].class,
            int.class,
            int.class,
            ProtectionDomain.class,
            String.class);
    return call(
        withSource, null, internals.loader, name, bytes, 0, lengthOf(bytes), domain, source);
  }

  /** JDK 17 and 21 take a source's URL for a path, escapes and all. Later ones decode it. */
  private static String unescaped(String url) {
    return url == null ? null : "file:".concat(URI.create(url).getPath().replace("%", "%25"));
  }

  private static int lengthOf(Object bytes) {
    return ((byte[]) bytes).length;
  }

  /** An error or an unchecked exception of the method is thrown as it is. */
  static Object call(Method method, Object target, Object... arguments) {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof Error) {
        throw (Error) e.getCause();
      }
      if (e.getCause() instanceof RuntimeException) {
        throw (RuntimeException) e.getCause();
      }
      throw new IllegalStateException(e.getCause());
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
