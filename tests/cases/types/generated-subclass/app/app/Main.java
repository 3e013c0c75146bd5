package app;

import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import plugin.Beans;

public final class Main {
  private Main() {}

  public static void main(String[] args) throws ClassNotFoundException {
    try (AnnotationConfigApplicationContext context =
        new AnnotationConfigApplicationContext(Beans.class)) {
      Class<?> generated = context.getBean(Beans.class).getClass();
      System.out.println(
          (generated != Beans.class) + " " + (Class.forName(generated.getName()) == generated));
    }
  }
}
