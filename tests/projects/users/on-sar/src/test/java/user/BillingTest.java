package user;

import static org.junit.jupiter.api.Assertions.assertEquals;

import billing.Billing;
import org.junit.jupiter.api.Test;

class BillingTest {
  @Test
  void thePluginHasItsOwnGuava() {
    assertEquals("Billing{guava-19.0.jar}", new Billing().describe());
  }
}
