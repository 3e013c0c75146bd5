package app;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import javax.servlet.http.HttpServlet;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import org.apache.catalina.Context;
import org.apache.catalina.startup.Tomcat;

public final class Main extends HttpServlet {
  private static final long serialVersionUID = 1;

  public static void main(String[] args) throws Exception {
    Tomcat tomcat = new Tomcat();
    tomcat.setPort(0);
    tomcat.getConnector().setProperty("address", "127.0.0.1");
    Context context = tomcat.addContext("", null);
    if (args[0].equals("app-parent")) {
      context.setParentClassLoader(Main.class.getClassLoader());
    }
    Tomcat.addServlet(context, "s", new Main());
    context.addServletMappingDecoded("/", "s");
    tomcat.start();
    URL url = new URL("http://127.0.0.1:" + tomcat.getConnector().getLocalPort() + "/");
    System.out.println(
        new BufferedReader(new InputStreamReader(url.openStream(), StandardCharsets.UTF_8))
            .readLine());
    System.exit(0);
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    ClassLoader tomcats = Thread.currentThread().getContextClassLoader();
    String found = plugin.Finder.find("hidden.Impl") + " " + plugin.Finder.find("app.Main");
    boolean restored = tomcats.equals(Thread.currentThread().getContextClassLoader());
    response.getWriter().println(found + (restored ? " restored" : " leaked"));
  }
}
