package app;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.*;
import java.net.*;
import java.util.*;

/** A loopback server that knows SET, GET and PING, and agrees to all else. */
final class TinyRedis {
  private static final Map<String, String> data = new HashMap<>();

  static int start() throws IOException {
    var server = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
    var thread =
        new Thread(
            () -> {
              while (true) {
                try (var socket = server.accept()) {
                  serve(socket);
                } catch (IOException closed) {
                  /* Wait for the next client. */
                }
              }
            });
    thread.setDaemon(true);
    thread.start();
    return server.getLocalPort();
  }

  private static void serve(Socket socket) throws IOException {
    var in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
    for (String head; (head = in.readLine()) != null; ) {
      var words = new String[Integer.parseInt(head.substring(1))];
      for (int i = 0; i < words.length; i++) {
        in.readLine();
        words[i] = in.readLine();
      }
      if (words[0].equals("SET")) data.put(words[1], words[2]);
      String reply =
          switch (words[0]) {
            case "GET" -> "$" + data.get(words[1]).length() + "\r\n" + data.get(words[1]);
            case "PING" -> "+PONG";
            default -> "+OK";
          };
      socket.getOutputStream().write((reply + "\r\n").getBytes(UTF_8));
    }
  }
}
