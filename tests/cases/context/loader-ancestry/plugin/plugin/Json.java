package plugin;

import com.alibaba.fastjson2.JSONObject;

public final class Json {
  private Json() {}

  public static final class Bean {
    public String name;
    public String tags = "[new]";
  }

  public static <T> T convert(Class<T> type) {
    return JSONObject.of("name", "n").to(type);
  }

  public static ClassLoader childOfContext() {
    return new ClassLoader(Thread.currentThread().getContextClassLoader()) {};
  }

  public static boolean isVisible(Class<?> type, ClassLoader from) {
    for (ClassLoader at = from; at != null; at = at.getParent()) {
      if (at == type.getClassLoader()) {
        return true;
      }
    }
    return false;
  }
}
