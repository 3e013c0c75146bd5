package app;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;

/** Plays an old Redis for one client. The first GET fails, and later ones succeed. */
final class FlakyRedis {
  private int gets;

  private FlakyRedis() {}

  /** Returns its port on loopback. */
  static int listen() throws IOException {
    ServerSocket server = new ServerSocket();
    server.bind(Support.loopback());
    new Thread(() -> new FlakyRedis().serve(server)).start();
    return server.getLocalPort();
  }

  private void serve(ServerSocket server) {
    try (server;
        Socket client = server.accept();
        var lines = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8))) {
      for (String header = lines.readLine(); header != null; header = lines.readLine()) {
        int length = Integer.parseInt(header.substring(1));
        List<String> command = new ArrayList<>();
        while (command.size() < length) {
          // No word holds a line break, so the line with its size is skipped.
          lines.readLine();
          command.add(lines.readLine());
        }
        client.getOutputStream().write(answer(command).getBytes(UTF_8));
      }
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  private String answer(List<String> command) {
    return switch (command.get(0)) {
      case "GET" -> {
        Support.say("wire", command);
        gets++;
        yield gets == 1 ? "-ERR not ready\r\n" : "$2\r\n12\r\n";
      }
      case "PING" -> "+PONG\r\n";
      case "CLIENT" -> "+OK\r\n";
      default -> "-ERR unknown command\r\n";
    };
  }
}
