package io.pandora.container.hosting;

import io.pandora.container.rewrite.ClassFile;
import io.pandora.container.rewrite.Redirect;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The table of the calls that would claim the whole JVM, which {@code pandora host} redirects. */
public final class GuestCalls {
  private static final String RUNTIME = "java/lang/Runtime";
  private static final List<String> CLAIMS_THE_JVM =
      Arrays.asList(
          "java/lang/System.exit",
          RUNTIME + ".exit",
          RUNTIME + ".halt",
          RUNTIME + ".addShutdownHook",
          RUNTIME + ".removeShutdownHook",
          "java/net/URL.setURLStreamHandlerFactory");

  private GuestCalls() {}

  /** {@link #find} is asked only about a class that has one of these among its constants. */
  public static List<String> calledNames() {
    List<String> names = new ArrayList<>();
    for (String call : CLAIMS_THE_JVM) {
      names.add(call.substring(call.indexOf('.') + 1));
    }
    return names;
  }

  /** Null if calls to this method are left alone. */
  public static Redirect find(ClassFile.Member method) {
    if (!CLAIMS_THE_JVM.contains(method.owner + "." + method.name)) {
      return null;
    }
    return method.owner.equals(RUNTIME)
        ? Redirect.replace(GuestRedirects.class, Runtime.class)
        : Redirect.replaceStatic(GuestRedirects.class);
  }
}
