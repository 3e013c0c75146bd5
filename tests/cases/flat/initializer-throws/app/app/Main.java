package app;

public final class Main {
  private static final int PORT = Integer.parseInt("none");

  public static void main(String[] args) {
    System.out.println(PORT);
  }
}
