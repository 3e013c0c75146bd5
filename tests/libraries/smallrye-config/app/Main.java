package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.SmallRyeConfigBuilder;
import io.smallrye.config.WithDefault;
import java.time.Duration;
import java.util.List;
import org.eclipse.microprofile.config.ConfigProvider;
import org.eclipse.microprofile.config.spi.Converter;

/** The app's interface gets a generated implementation, and its converter is a service. */
public class Main {
  @ConfigMapping(prefix = "shop")
  public interface Shop {
    String greeting();

    List<Integer> sizes();

    @WithDefault("PT5S")
    Duration timeout();
  }

  public static class Orders implements Converter<Order> {
    private static final long serialVersionUID = 1;

    @Override
    public Order convert(String value) {
      return new Order(2, value);
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    var config =
        new SmallRyeConfigBuilder()
            .addDefaultSources()
            .addDefaultInterceptors()
            .withProfile("test")
            .withMapping(Shop.class)
            .build();
    Shop shop = config.getConfigMapping(Shop.class);
    say("shop", shop.greeting() + " " + shop.sizes() + " " + shop.timeout());
    say("order", ConfigProvider.getConfig().getValue("special", Order.class));
    say("absent", config.getOptionalValue("discount", Integer.class));
    end();
  }
}
