package app;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** A server on loopback that gives one answer, and remembers the last request's body. */
final class Mock implements AutoCloseable {
  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
  volatile String body;

  Mock(String answer, String... headers) throws Exception {
    server.createContext(
        "/",
        call -> {
          body = new String(call.getRequestBody().readAllBytes(), UTF_8);
          for (int i = 0; i < headers.length; i += 2)
            call.getResponseHeaders().add(headers[i], headers[i + 1]);
          call.sendResponseHeaders(200, answer.length());
          call.getResponseBody().write(answer.getBytes(UTF_8));
          call.close();
        });
    server.start();
  }

  int port() {
    return server.getAddress().getPort();
  }

  String url() {
    return "http://127.0.0.1:" + port();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
