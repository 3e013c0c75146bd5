package io.pandora.launcher;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** The app's entry point, chosen and called as the {@code java} command would. */
final class MainMethod {
  private static final String PACKAGE = "io.pandora.launcher.";
  private static final int INSTANCE_MAIN_SINCE = 25;

  /** From here on, the first Method.invoke generates six classes, which takes 10 ms. */
  private static final int SLOW_REFLECTION_SINCE = 18;

  private static final int CLASS_VERSION_OFFSET = 44;

  private final Class<?> type;
  private final Method method;

  private MainMethod(Class<?> type, Method method) {
    this.type = type;
    this.method = method;
  }

  static MainMethod find(Installation app, ClassLoader loader) throws Refusal {
    String subject = app.jar + ": the main class " + app.mainClass;
    String fix =
        "\n"
            + "Add what is missing, or correct the main class, and build again.\n"
            + "That is mainClass in Maven and Gradle, and main-class in pandora.toml.";
    try {
      Class<?> type = Class.forName(app.mainClass, false, loader);
      Method method = classicMain(type);
      if (method == null && javaVersion() >= INSTANCE_MAIN_SINCE) {
        method = flexibleMain(type, String[].class);
        method = method != null ? method : flexibleMain(type);
      }
      if (method == null) {
        throw new Refusal(subject + " has no `public static void main(String[])`." + fix);
      }
      if (!Modifier.isStatic(method.getModifiers())
          && (Modifier.isAbstract(type.getModifiers())
              || Modifier.isPrivate(type.getDeclaredConstructor().getModifiers()))) {
        throw new NoSuchMethodException();
      }
      method.setAccessible(true);
      return new MainMethod(type, method);
    } catch (NoSuchMethodException e) {
      throw new Refusal(subject + " needs a constructor with no parameters." + fix);
    } catch (UnsupportedClassVersionError e) {
      throw new Refusal(subject + " " + needsNewerJava(e));
    } catch (ClassNotFoundException | LinkageError | SecurityException e) {
      Throwable cause = e.getCause() != null ? e.getCause() : e;
      String problem = cause instanceof ClassNotFoundException ? "cannot find " : "";
      throw new Refusal(subject + " cannot be loaded: " + problem + cause.getMessage() + fix);
    }
  }

  static String needsNewerJava(UnsupportedClassVersionError error) {
    return "needs a newer Java than this JVM, which is Java "
        + javaVersion()
        + ".\n"
        + error.getMessage();
  }

  /** 8, 11, 17 and so on. */
  static int javaVersion() {
    String version = System.getProperty("java.class.version");
    return Integer.parseInt(version.substring(0, version.indexOf('.'))) - CLASS_VERSION_OFFSET;
  }

  /** Has the JDK generate the classes that a call of {@code main} takes. Any thread may ask. */
  static void prepareReflection() throws ReflectiveOperationException {
    if (javaVersion() >= SLOW_REFLECTION_SINCE) {
      invokeByHandle(MainMethod.class.getDeclaredMethod("idle", String[].class), new String[0]);
    }
  }

  /** A method of the type of {@code main}. */
  static void idle(String[] args) {}

  private static Method classicMain(Class<?> type) {
    try {
      Method method = type.getMethod("main", String[].class);
      boolean callable = Modifier.isStatic(method.getModifiers()) && isCandidate(method);
      return callable ? method : null;
    } catch (NoSuchMethodException e) {
      return null;
    }
  }

  private static Method flexibleMain(Class<?> type, Class<?>... parameters) {
    List<Method> methods = new ArrayList<>();
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      Collections.addAll(methods, owner.getDeclaredMethods());
    }
    Collections.addAll(methods, type.getMethods());
    for (Method method : methods) {
      if (method.getName().equals("main")
          && Arrays.equals(method.getParameterTypes(), parameters)) {
        return isCandidate(method) ? method : null;
      }
    }
    return null;
  }

  private static boolean isCandidate(Method method) {
    return method.getReturnType() == void.class && !Modifier.isPrivate(method.getModifiers());
  }

  void invoke(String[] args) throws Throwable {
    try {
      Class.forName(type.getName(), true, type.getClassLoader());
      if (javaVersion() >= SLOW_REFLECTION_SINCE
          && Modifier.isStatic(method.getModifiers())
          && method.getParameterCount() == 1) {
        invokeByHandle(method, args);
        return;
      }
      Object instance = null;
      if (!Modifier.isStatic(method.getModifiers())) {
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        instance = constructor.newInstance();
      }
      method.invoke(instance, method.getParameterCount() == 0 ? null : new Object[] {args});
    } catch (InvocationTargetException e) {
      throw withoutLauncherFrames(e.getCause());
    } catch (LinkageError e) {
      throw withoutLauncherFrames(e);
    }
  }

  private static void invokeByHandle(Method method, String[] args)
      throws InvocationTargetException, IllegalAccessException {
    MethodHandle handle = MethodHandles.lookup().unreflect(method);
    try {
      handle.invokeExact(args);
    } catch (Throwable thrown) {
      throw new InvocationTargetException(thrown);
    }
  }

  /** Makes the trace end at the app's {@code main}, as it does on a class path. */
  private static Throwable withoutLauncherFrames(Throwable thrown) {
    Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<Throwable, Boolean>());
    Deque<Throwable> pending = new ArrayDeque<>(Collections.singleton(thrown));
    while (!pending.isEmpty()) {
      Throwable next = pending.pop();
      if (seen.add(next)) {
        StackTraceElement[] frames = next.getStackTrace();
        int end = frames.length;
        if (end > 0 && frames[end - 1].getClassName().startsWith(PACKAGE)) {
          while (end > 0 && isLauncherFrame(frames[end - 1].getClassName())) {
            end--;
          }
          next.setStackTrace(Arrays.copyOf(frames, end));
        }
        Collections.addAll(pending, next.getSuppressed());
        if (next.getCause() != null) {
          pending.push(next.getCause());
        }
      }
    }
    return thrown;
  }

  private static boolean isLauncherFrame(String className) {
    return className.startsWith(PACKAGE)
        || className.startsWith("java.lang.")
        || className.startsWith("jdk.internal.")
        || className.startsWith("sun.reflect.");
  }
}
