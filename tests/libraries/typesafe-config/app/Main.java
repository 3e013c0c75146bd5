package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigBeanFactory;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigRenderOptions;

/** Every file is the app's: a reference, an application file and an include. Beans are filled. */
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    Config config = ConfigFactory.load();
    say("merged", config.getConfig("shop").root().render(ConfigRenderOptions.concise()));
    say("bean", ConfigBeanFactory.create(config.getConfig("shop.order"), Order.class));
    say("by class", ConfigFactory.parseResources(Main.class, "local.conf").getInt("port"));
    end();
  }
}
