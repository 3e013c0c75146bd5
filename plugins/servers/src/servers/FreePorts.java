package servers;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;

/** Prints as many free ports of the loopback address as its argument says, one on each line. */
public final class FreePorts {
  private FreePorts() {}

  public static void main(String[] args) throws IOException {
    // All are held until the last is chosen, so that no two are the same.
    List<ServerSocket> held = new ArrayList<>();
    while (held.size() < Integer.parseInt(args[0])) {
      held.add(new ServerSocket(0, 1, InetAddress.getLoopbackAddress()));
    }
    for (ServerSocket socket : held) {
      System.out.println(socket.getLocalPort());
      socket.close();
    }
  }
}
