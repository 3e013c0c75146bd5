package plugin;

import java.lang.reflect.Proxy;

public final class Proxies {
  public static <T> T make(Class<T> type, Object answer) {
    return make(Thread.currentThread().getContextClassLoader(), type, answer);
  }

  private static <T> T make(ClassLoader loader, Class<T> type, Object answer) {
    return type.cast(
        Proxy.newProxyInstance(loader, new Class<?>[] {type}, (proxy, method, args) -> answer));
  }

  public static <T> T makeInOwnLoader(Class<T> type, Object answer) {
    return make(Proxies.class.getClassLoader(), type, answer);
  }
}
