package app;

import static app.Support.echo;
import static app.Support.end;
import static app.Support.loopback;
import static app.Support.say;
import static app.Support.start;

import org.apache.thrift.TException;
import org.apache.thrift.protocol.TCompactProtocol;
import org.apache.thrift.protocol.TJSONProtocol;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.server.TServer;
import org.apache.thrift.server.TThreadPoolServer;
import org.apache.thrift.transport.THttpClient;
import org.apache.thrift.transport.TServerSocket;
import org.apache.thrift.transport.TSocket;
import org.apache.thrift.transport.TTransport;

/**
 * The app's processor runs on the library's threads, and its HTTP transport has a client below it.
 */
public class Main {
  private static void greet(TProtocol in, TProtocol out) throws TException {
    String name = in.readString();
    out.writeString("hello " + name);
    out.getTransport().flush();
  }

  public static void main(String[] args) throws Exception {
    start();
    TServerSocket socket = new TServerSocket(loopback());
    TServer server =
        new TThreadPoolServer(
            new TThreadPoolServer.Args(socket)
                .processor(Main::greet)
                .protocolFactory(new TCompactProtocol.Factory()));
    new Thread(server::serve).start();
    try (TTransport transport = new TSocket("127.0.0.1", socket.getServerSocket().getLocalPort())) {
      transport.open();
      say("socket", call(new TCompactProtocol(transport)));
    }
    try (THttpClient transport =
        new THttpClient(
            echo(), org.apache.hc.client5.http.impl.classic.HttpClients.createDefault())) {
      say("http", call(new TJSONProtocol(transport)));
    }
    end("org.apache.hc");
  }

  private static String call(TProtocol protocol) throws TException {
    protocol.writeString("ann");
    protocol.getTransport().flush();
    return protocol.readString();
  }
}
