package app;

import static app.Support.end;
import static app.Support.loopback;
import static app.Support.say;
import static app.Support.start;

import com.google.protobuf.StringValue;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ManagedChannel;
import io.grpc.ManagedChannelBuilder;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.netty.NettyServerBuilder;
import io.grpc.protobuf.ProtoUtils;
import io.grpc.stub.AbstractFutureStub;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.ServerCalls;
import java.util.concurrent.TimeUnit;

/** Providers found as services, and a stub that returns the app's own Guava future. */
public class Main {
  static final MethodDescriptor<StringValue, StringValue> GREET =
      MethodDescriptor.<StringValue, StringValue>newBuilder()
          .setType(MethodDescriptor.MethodType.UNARY)
          .setFullMethodName("Greeter/Greet")
          .setRequestMarshaller(ProtoUtils.marshaller(StringValue.getDefaultInstance()))
          .setResponseMarshaller(ProtoUtils.marshaller(StringValue.getDefaultInstance()))
          .build();

  static class Stub extends AbstractFutureStub<Stub> {
    Stub(Channel channel, CallOptions options) {
      super(channel, options);
    }

    @Override
    protected Stub build(Channel channel, CallOptions options) {
      return new Stub(channel, options);
    }

    com.google.common.util.concurrent.ListenableFuture<StringValue> greet(StringValue name) {
      return ClientCalls.futureUnaryCall(getChannel().newCall(GREET, getCallOptions()), name);
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    ServerServiceDefinition service =
        ServerServiceDefinition.builder("Greeter")
            .addMethod(
                GREET,
                ServerCalls.asyncUnaryCall(
                    (name, reply) -> {
                      if (name.getValue().isEmpty()) {
                        reply.onError(Status.INVALID_ARGUMENT.asRuntimeException());
                        return;
                      }
                      reply.onNext(StringValue.of("hello " + name.getValue()));
                      reply.onCompleted();
                    }))
            .build();
    Server server =
        NettyServerBuilder.forAddress(loopback())
            .addService(service)
            .intercept(
                new ServerInterceptor() {
                  @Override
                  public <A, B> ServerCall.Listener<A> interceptCall(
                      ServerCall<A, B> call, Metadata headers, ServerCallHandler<A, B> next) {
                    say("intercepted", call.getMethodDescriptor().getFullMethodName());
                    return next.startCall(call, headers);
                  }
                })
            .build()
            .start();
    ManagedChannel channel =
        ManagedChannelBuilder.forAddress("127.0.0.1", server.getPort()).usePlaintext().build();
    say(
        "reply",
        new Stub(channel, CallOptions.DEFAULT)
            .greet(StringValue.of("ann"))
            .get(40, TimeUnit.SECONDS)
            .getValue());
    try {
      ClientCalls.blockingUnaryCall(channel, GREET, CallOptions.DEFAULT, StringValue.of(""));
    } catch (StatusRuntimeException e) {
      say("error", e.getStatus().getCode());
    }
    end("io.netty");
  }
}
