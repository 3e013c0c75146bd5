package late;

public class Main {
  public static void main(String[] args) {}
}
