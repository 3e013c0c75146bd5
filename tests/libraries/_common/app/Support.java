package app;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.IThrowableProxy;
import ch.qos.logback.core.AppenderBase;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.ImmutableList;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.LoggerFactory;

/** What every app does besides its case: its own Jackson, Guava and log, and a loopback mock. */
public final class Support {
  private static final Set<String> LOGGERS = ConcurrentHashMap.newKeySet();

  private Support() {}

  /** Notes who logs, and shows warnings on stderr. */
  public static class Tap extends AppenderBase<ILoggingEvent> {
    @Override
    protected void append(ILoggingEvent event) {
      LOGGERS.add(event.getLoggerName());
      if (event.getLevel().isGreaterOrEqual(Level.WARN)) {
        System.err.println("log " + event.getLoggerName() + ": " + event.getFormattedMessage());
        for (IThrowableProxy it = event.getThrowableProxy(); it != null; it = it.getCause()) {
          System.err.println("  " + it.getClassName() + ": " + it.getMessage());
        }
      }
    }
  }

  /** A null reply has no body. The status is 200, or the reply's header Status. */
  public interface Reply {
    String to(HttpExchange exchange, String body) throws IOException;
  }

  public static void start() throws IOException {
    // A library's threads would keep a failed app alive.
    Thread.currentThread()
        .setUncaughtExceptionHandler(
            (thread, error) -> {
              error.printStackTrace();
              Runtime.getRuntime().halt(1);
            });
    LoggerFactory.getLogger("app").info("start");
    say("own json", new ObjectMapper().writeValueAsString(ImmutableList.of(new Order(1, "own"))));
    own(ObjectMapper.class);
    own(ImmutableList.class);
    own(LoggerFactory.class);
  }

  /** Tells the harness which jar the app got this class from. It must be the app's version. */
  public static void own(Class<?> type) {
    String path = type.getProtectionDomain().getCodeSource().getLocation().getPath();
    System.err.println("own jar: " + new File(path).getName());
  }

  /** Says whether each logger prefix reached the app's log, and exits. */
  public static void end(String... loggers) {
    for (String prefix : loggers) {
      say("logged " + prefix, LOGGERS.stream().anyMatch(it -> it.startsWith(prefix)));
    }
    System.exit(0);
  }

  public static void say(String what, Object value) {
    System.out.println(what + ": " + value);
  }

  public static InputStream resource(String name) {
    return Support.class.getResourceAsStream("/" + name);
  }

  /** Starts an HTTP server on loopback, and returns its URL. */
  public static String serve(Reply reply) throws IOException {
    HttpServer server = HttpServer.create(loopback(), 0);
    server.createContext("/", exchange -> answer(exchange, reply));
    server.start();
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** A server that prints each request, and sends its body back. */
  public static String echo() throws IOException {
    return serve(
        (exchange, body) -> {
          String request = exchange.getRequestMethod() + " " + exchange.getRequestURI();
          say("wire", request + " " + exchange.getRequestHeaders().getFirst("X-App") + " " + body);
          return body.isEmpty() ? "{\"order_id\":7,\"item\":\"tea\"}" : body;
        });
  }

  /** Any free port of 127.0.0.1. */
  public static InetSocketAddress loopback() {
    return new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
  }

  private static void answer(HttpExchange exchange, Reply reply) throws IOException {
    try (exchange) {
      exchange.getResponseHeaders().set("Content-Type", "application/json");
      String text = reply.to(exchange, new String(exchange.getRequestBody().readAllBytes(), UTF_8));
      byte[] body = text == null ? new byte[0] : text.getBytes(UTF_8);
      String status = exchange.getResponseHeaders().getFirst("Status");
      exchange.sendResponseHeaders(
          status == null ? 200 : Integer.parseInt(status), text == null ? -1 : body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
