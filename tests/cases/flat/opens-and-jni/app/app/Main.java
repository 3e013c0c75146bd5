package app;

public final class Main {
  public static void main(String[] args) throws NoSuchFieldException {
    System.out.println(one.Packer.report() + ", " + two.Packer.report());
  }
}
