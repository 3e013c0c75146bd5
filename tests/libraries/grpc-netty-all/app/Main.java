package app;

import static app.Support.end;
import static app.Support.loopback;
import static app.Support.own;
import static app.Support.say;
import static app.Support.start;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.grpc.CallOptions;
import io.grpc.ManagedChannel;
import io.grpc.MethodDescriptor;
import io.grpc.Server;
import io.grpc.ServerServiceDefinition;
import io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.ServerCalls;
import io.grpc.stub.StreamObserver;
import io.netty.buffer.Unpooled;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;

/** The app has Netty's classes under another artifact's name, in another version. */
public class Main {
  static class Text implements MethodDescriptor.Marshaller<String> {
    @Override
    public InputStream stream(String text) {
      return new ByteArrayInputStream(text.getBytes(UTF_8));
    }

    @Override
    public String parse(InputStream in) {
      try {
        return new String(in.readAllBytes(), UTF_8);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    MethodDescriptor<String, String> method =
        MethodDescriptor.create(
            MethodDescriptor.MethodType.UNARY, "demo/echo", new Text(), new Text());
    ServerServiceDefinition service =
        ServerServiceDefinition.builder("demo")
            .addMethod(
                method,
                ServerCalls.asyncUnaryCall(
                    (String in, StreamObserver<String> out) -> {
                      out.onNext(in);
                      out.onCompleted();
                    }))
            .build();
    Server server = NettyServerBuilder.forAddress(loopback()).addService(service).build().start();
    ManagedChannel channel =
        NettyChannelBuilder.forAddress(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), server.getPort()))
            .usePlaintext(true)
            .build();
    say(
        "reply",
        ClientCalls.blockingUnaryCall(
            channel, method, CallOptions.DEFAULT.withDeadlineAfter(20, TimeUnit.SECONDS), "ping"));
    say("own buffer", Unpooled.copyInt(7).readInt());
    own(Unpooled.class);
    end();
  }
}
