package app;

import oshi.SystemInfo;

public class Main {
  public static void main(String[] args) throws Exception {
    System.out.println(
        "OK has memory " + (new SystemInfo().getHardware().getMemory().getTotal() > 0));
    System.exit(0);
  }
}
