package app;

import java.io.IOException;

final class Main {
  public static void main(String[] args) throws IOException {
    Thread main = Thread.currentThread();
    if (args[0].equals("thread")) {
      new Thread(
              () -> {
                try {
                  main.join();
                  System.out.println("outlived main");
                } catch (InterruptedException e) {
                  throw new IllegalStateException(e);
                }
              })
          .start();
    }
    throw new IOException("outer", new IllegalStateException("inner"));
  }
}
