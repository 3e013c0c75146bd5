package user;

import billing.Billing;

public final class Main {
  private Main() {}

  public static void main(String[] args) {
    System.out.println(new Billing().describe());
  }
}
