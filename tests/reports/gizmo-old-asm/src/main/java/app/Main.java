package app;

import io.quarkus.gizmo.ClassCreator;
import java.lang.invoke.MethodHandles;
import java.util.HashMap;
import java.util.function.Supplier;

public class Main {
  public static void main(String[] args) throws Exception {
    var made = new HashMap<String, byte[]>();
    try (var type =
        ClassCreator.builder()
            .classOutput(made::put)
            .className("app.Greeter")
            .interfaces(Supplier.class)
            .build()) {
      var get = type.getMethodCreator("get", Object.class);
      get.returnValue(get.load("hello"));
    }
    var greeter =
        MethodHandles.lookup()
            .defineClass(made.values().iterator().next())
            .getConstructor()
            .newInstance();
    System.out.println("OK generated " + ((Supplier<?>) greeter).get());
    System.exit(0);
  }
}
