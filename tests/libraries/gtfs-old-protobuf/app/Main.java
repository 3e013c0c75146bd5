package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.say;
import static app.Support.start;

import com.google.protobuf.RuntimeVersion;
import com.google.protobuf.Timestamp;
import com.google.transit.realtime.GtfsRealtime.FeedHeader;
import com.google.transit.realtime.GtfsRealtime.FeedMessage;

/** The library's classes extend an old protobuf's, and the app's own code needs protobuf 4. */
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    byte[] wire =
        FeedMessage.newBuilder()
            .setHeader(FeedHeader.newBuilder().setGtfsRealtimeVersion("2.0"))
            .build()
            .toByteArray();
    say("feed", FeedMessage.parseFrom(wire).getHeader().getGtfsRealtimeVersion());
    // The app's own generated code would make this call.
    RuntimeVersion.validateProtobufGencodeVersion(
        RuntimeVersion.RuntimeDomain.PUBLIC, 4, 28, 2, "", "app");
    say(
        "own protobuf",
        Timestamp.parseFrom(Timestamp.newBuilder().setSeconds(28).build().toByteArray())
            .getSeconds());
    own(Timestamp.class);
    end();
  }
}
