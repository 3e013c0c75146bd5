package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import jakarta.xml.bind.JAXBContext;
import jakarta.xml.bind.annotation.XmlAccessType;
import jakarta.xml.bind.annotation.XmlAccessorType;
import jakarta.xml.bind.annotation.XmlAttribute;
import jakarta.xml.bind.annotation.XmlRootElement;
import jakarta.xml.bind.annotation.adapters.XmlAdapter;
import jakarta.xml.bind.annotation.adapters.XmlJavaTypeAdapter;
import java.io.StringReader;
import java.io.StringWriter;
import java.time.LocalDate;

/** An implementation behind its API, with an adapter that an annotation names. */
public class Main {
  public static class Day extends XmlAdapter<String, LocalDate> {
    @Override
    public LocalDate unmarshal(String text) {
      return LocalDate.parse(text);
    }

    @Override
    public String marshal(LocalDate day) {
      return day.toString();
    }
  }

  @XmlRootElement(name = "cart")
  @XmlAccessorType(XmlAccessType.FIELD)
  public static class Cart {
    @XmlAttribute int id = 3;

    @XmlJavaTypeAdapter(Day.class)
    LocalDate day = LocalDate.of(2020, 1, 2);

    Order order = new Order(2, "tea");
  }

  public static void main(String[] args) throws Exception {
    start();
    JAXBContext context = JAXBContext.newInstance(Cart.class);
    StringWriter xml = new StringWriter();
    context.createMarshaller().marshal(new Cart(), xml);
    say("xml", xml);
    say(
        "back",
        ((Cart) context.createUnmarshaller().unmarshal(new StringReader(xml.toString()))).day);
    end();
  }
}
