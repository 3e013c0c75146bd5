package app;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** A loopback server that gives the same JSON to every request. */
final class Mock implements AutoCloseable {
  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

  Mock(String json) throws Exception {
    byte[] bytes = json.getBytes(UTF_8);
    server.createContext(
        "/",
        call -> {
          while (call.getRequestBody().read() >= 0) {}
          call.getResponseHeaders().add("Content-Type", "application/json");
          call.sendResponseHeaders(200, bytes.length);
          call.getResponseBody().write(bytes);
          call.close();
        });
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
