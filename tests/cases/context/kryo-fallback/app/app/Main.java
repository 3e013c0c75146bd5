package app;

import java.io.Serializable;

public final class Main implements Serializable {
  private static final long serialVersionUID = 1;

  public static void main(String[] args) throws Exception {
    System.out.println(plugin.Codec.classesOfCopies(new Main()));
  }
}
