package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.xml.XmlMapper;
import com.fasterxml.jackson.dataformat.xml.annotation.JacksonXmlElementWrapper;
import com.fasterxml.jackson.dataformat.xml.annotation.JacksonXmlProperty;
import com.fasterxml.jackson.dataformat.xml.annotation.JacksonXmlRootElement;
import java.util.List;
import javax.xml.stream.XMLInputFactory;

/** A format for the app's own Jackson. The parser below it is also the JDK's StAX provider. */
public class Main {
  @JacksonXmlRootElement(localName = "cart")
  public static class Cart {
    @JacksonXmlProperty(isAttribute = true)
    public int id = 3;

    @JacksonXmlElementWrapper(localName = "orders")
    public List<Order> order = List.of(new Order(2, "tea"));
  }

  public static void main(String[] args) throws Exception {
    start();
    ObjectMapper mapper = new XmlMapper();
    String xml = mapper.writeValueAsString(new Cart());
    say("xml", xml);
    say("back", mapper.readValue(xml, Cart.class).order);
    say("as json", new ObjectMapper().writeValueAsString(mapper.readTree(xml)));
    say("stax", XMLInputFactory.newFactory().getClass().getSimpleName());
    end();
  }
}
