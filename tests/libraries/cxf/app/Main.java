package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.serve;
import static app.Support.start;

import jakarta.jws.WebParam;
import jakarta.jws.WebResult;
import jakarta.jws.WebService;
import jakarta.xml.ws.BindingProvider;
import org.apache.cxf.jaxws.JaxWsProxyFactoryBean;
import org.apache.cxf.message.Message;
import org.apache.cxf.phase.AbstractPhaseInterceptor;
import org.apache.cxf.phase.Phase;

/**
 * A SOAP proxy with generated wrappers, and a bus extension that the app lists in CXF's own file.
 */
public class Main {
  @WebService(targetNamespace = "urn:shop")
  public interface Shop {
    @WebResult(name = "order")
    Order find(@WebParam(name = "id") int id);
  }

  public static final class Audit extends AbstractPhaseInterceptor<Message> {
    public Audit(org.apache.cxf.Bus bus) {
      super(Phase.SETUP);
      bus.getOutInterceptors().add(this);
    }

    @Override
    public void handleMessage(Message message) {
      say("intercepted", message.getExchange().getBindingOperationInfo().getName());
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    String url =
        serve(
            (exchange, body) -> {
              say("wire", body);
              exchange.getResponseHeaders().set("Content-Type", "text/xml");
              return
"""
<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Body>
<n:findResponse xmlns:n="urn:shop"><order><id>7</id><item>tea</item></order></n:findResponse>
</s:Body></s:Envelope>
""";
            });
    JaxWsProxyFactoryBean factory = new JaxWsProxyFactoryBean();
    factory.setAddress(url);
    Shop shop = factory.create(Shop.class);
    say("found", shop.find(7));
    say("binding", ((BindingProvider) shop).getBinding().getBindingID());
    end();
  }
}
