package billing.hidden;

import billing.Billing;
import io.pandora.api.PluginActivator;
import io.pandora.api.PluginContext;

public final class Start implements PluginActivator {
  @Override
  public void start(PluginContext context) {
    context.publish(Billing.class, new Billing());
  }
}
