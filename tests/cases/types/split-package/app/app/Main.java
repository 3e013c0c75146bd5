package app;

import java.util.Arrays;

public final class Main {
  public static void main(String[] args) {
    System.out.println(
        Arrays.asList(
            One.class.getClassLoader(), Two.class.getClassLoader(), Main.class.getClassLoader()));
  }
}
