package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import com.thoughtworks.xstream.XStream;
import com.thoughtworks.xstream.annotations.XStreamAlias;
import com.thoughtworks.xstream.annotations.XStreamConverter;
import com.thoughtworks.xstream.converters.basic.AbstractSingleValueConverter;
import java.time.LocalDate;

/** Classes load by the names in the XML, a proxy is rebuilt, and the parser is found by name. */
public class Main {
  public static class Day extends AbstractSingleValueConverter {
    @Override
    public boolean canConvert(@SuppressWarnings("rawtypes") Class type) {
      return type == LocalDate.class;
    }

    @Override
    public Object fromString(String text) {
      return LocalDate.parse(text).plusDays(1);
    }
  }

  @XStreamAlias("cart")
  public static class Cart {
    @XStreamConverter(Day.class)
    LocalDate day = LocalDate.of(2020, 1, 2);

    Object load = new Order(2, "tea");
  }

  public interface Named {
    String name();
  }

  public static class Handler implements java.lang.reflect.InvocationHandler {
    @Override
    public Object invoke(Object proxy, java.lang.reflect.Method method, Object[] arguments) {
      return "ann";
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    XStream xstream = new XStream();
    xstream.allowTypesByWildcard(new String[] {"app.**"});
    xstream.processAnnotations(Cart.class);
    String xml = xstream.toXML(new Cart());
    say("xml", xml);
    Cart cart = (Cart) xstream.fromXML(xml);
    say("back", cart.day + " " + cart.load);
    xstream.addPermission(com.thoughtworks.xstream.security.ProxyTypePermission.PROXIES);
    Object proxy =
        xstream.fromXML(
            "<dynamic-proxy><interface>app.Main$Named</interface><handler"
                + " class='app.Main$Handler'/></dynamic-proxy>");
    say("proxy", ((Named) proxy).name());
    end();
  }
}
