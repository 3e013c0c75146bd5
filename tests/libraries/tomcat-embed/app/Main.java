package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;
import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import org.apache.catalina.startup.Tomcat;

/** An embedded server makes the app's servlet from its name. */
public class Main {
  public static class Orders extends HttpServlet {
    private static final long serialVersionUID = 1;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response)
        throws IOException {
      int id = Integer.parseInt(request.getParameter("id"));
      response.getWriter().print(new Order(id, getInitParameter("item")));
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    Tomcat tomcat = new Tomcat();
    tomcat.setBaseDir(Files.createTempDirectory("server").toString());
    tomcat.setPort(0);
    tomcat.getConnector().setProperty("address", "127.0.0.1");
    var context = tomcat.addContext("", null);
    Tomcat.addServlet(context, "orders", Orders.class.getName()).addInitParameter("item", "tea");
    context.addServletMappingDecoded("/orders", "orders");
    tomcat.start();
    String url = "http://127.0.0.1:" + tomcat.getConnector().getLocalPort() + "/orders?id=2";
    try (var in = URI.create(url).toURL().openStream()) {
      say("order", new String(in.readAllBytes(), UTF_8));
    }
    tomcat.stop();
    say("state", context.getState());
    end();
  }
}
