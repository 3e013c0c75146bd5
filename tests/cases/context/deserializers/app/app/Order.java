package app;

import java.io.Serializable;

public final class Order implements Serializable {
  private static final long serialVersionUID = 1;
  public int amount = 3;
}
