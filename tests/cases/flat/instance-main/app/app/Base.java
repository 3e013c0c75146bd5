package app;

abstract class Base {
  void main() {
    IO.println(getClass().getName());
  }
}
