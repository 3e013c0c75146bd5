package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import org.apache.commons.configuration2.beanutils.BeanHelper;
import org.apache.commons.configuration2.beanutils.XMLBeanDeclaration;
import org.apache.commons.configuration2.builder.fluent.Configurations;
import org.apache.commons.configuration2.event.ConfigurationEvent;
import org.apache.commons.configuration2.ex.ConversionException;

/** Settings from the class path, with an include, a listener and a bean declared by name. */
public class Main {
  public enum Speed {
    SLOW,
    FAST
  }

  public static void main(String[] args) throws Exception {
    start();
    Configurations files = new Configurations();
    var settings = files.properties("shop.properties");
    say("greeting", settings.getString("greeting"));
    say("sizes", settings.getList(Integer.class, "size"));
    say("speed", settings.getEnum("speed", Speed.class));
    settings.addEventListener(
        ConfigurationEvent.SET_PROPERTY,
        event -> say("event", event.getPropertyName() + " " + event.isBeforeUpdate()));
    settings.setProperty("name", "South");
    try {
      say("number", settings.getInt("name"));
    } catch (ConversionException e) {
      say("refused", e.getMessage());
    }
    say(
        "bean",
        BeanHelper.INSTANCE.createBean(new XMLBeanDeclaration(files.xml("beans.xml"), "special")));
    end();
  }
}
