package app;

import static app.Support.end;
import static app.Support.loopback;
import static app.Support.say;
import static app.Support.start;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.servlet.ServletContextHandler;

/** A client, and a server of the same family that loads the app's servlet by name. */
public class Main {
  public static class Shop extends HttpServlet {
    private static final long serialVersionUID = 1;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response)
        throws IOException {
      response.getWriter().print(new Order(7, request.getParameter("item")));
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    Server server = new Server(loopback());
    ServletContextHandler context = new ServletContextHandler(server, "/");
    context.addServlet("app.Main$Shop", "/orders");
    server.start();
    String url = "http://127.0.0.1:" + server.getURI().getPort() + "/orders";
    HttpClient client = new HttpClient();
    client.start();
    say(
        "reply",
        client
            .newRequest(url)
            .param("item", "tea")
            .onResponseBegin(response -> say("status", response.getStatus()))
            .send()
            .getContentAsString());
    say("refused", client.POST(url).send().getStatus());
    end("org.eclipse.jetty");
  }
}
