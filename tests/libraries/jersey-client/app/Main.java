package app;

import static app.Support.echo;
import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import jakarta.ws.rs.client.ClientBuilder;
import jakarta.ws.rs.client.ClientRequestContext;
import jakarta.ws.rs.client.ClientRequestFilter;
import jakarta.ws.rs.client.Entity;
import jakarta.ws.rs.client.WebTarget;
import jakarta.ws.rs.core.Configuration;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import org.glassfish.jersey.client.ClientConfig;
import org.glassfish.jersey.client.ClientProperties;

/** An implementation behind its API, with add-ons and injection into the app's filter. */
public class Main {
  public static class Audit implements ClientRequestFilter {
    @Context Configuration configuration;

    @Override
    public void filter(ClientRequestContext request) {
      request.getHeaders().add("X-App", "audit " + (configuration != null));
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    WebTarget shop =
        ClientBuilder.newClient(new ClientConfig().property(ClientProperties.READ_TIMEOUT, 30000))
            .register(Audit.class)
            .target(echo())
            .path("orders");
    say("placed", shop.request().post(Entity.json(new Order(2, "tea")), Order.class));
    say("found", shop.path("7").request(MediaType.APPLICATION_JSON).async().get(Order.class).get());
    end();
  }
}
