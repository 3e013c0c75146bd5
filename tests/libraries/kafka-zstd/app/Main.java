package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.resource;
import static app.Support.say;
import static app.Support.start;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.Zstd;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerInterceptor;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.record.CompressionType;
import org.apache.kafka.common.record.MemoryRecords;
import org.apache.kafka.common.record.SimpleRecord;
import org.apache.kafka.common.serialization.Serializer;

/** Config names the app's classes. Both sides load a native Zstandard, each in its own version. */
public class Main {
  public static class Text implements Serializer<Order> {
    @Override
    public byte[] serialize(String topic, Order order) {
      return order.toString().getBytes(UTF_8);
    }
  }

  public static class Audit implements ProducerInterceptor<String, Order> {
    @Override
    public void configure(Map<String, ?> config) {
      say("configured", config.get("client.id"));
    }

    @Override
    public ProducerRecord<String, Order> onSend(ProducerRecord<String, Order> record) {
      say("sending", record.value());
      return record;
    }

    @Override
    public void onAcknowledgement(RecordMetadata metadata, Exception error) {
      say("outcome", error.getClass().getSimpleName());
    }

    @Override
    public void close() {}
  }

  public static void main(String[] args) throws Exception {
    start();
    // This broker never answers, so the send times out.
    try (ServerSocket broker = new ServerSocket(0, 9, InetAddress.getLoopbackAddress())) {
      Properties config = new Properties();
      config.load(resource("producer.properties"));
      config.put("bootstrap.servers", "127.0.0.1:" + broker.getLocalPort());
      Producer<String, Order> producer = new KafkaProducer<>(config);
      say("done", producer.send(new ProducerRecord<>("orders", new Order(2, "tea"))).isDone());
      producer.close(Duration.ZERO);
    }
    MemoryRecords batch =
        MemoryRecords.withRecords(CompressionType.ZSTD, new SimpleRecord("tea".getBytes(UTF_8)));
    say("unpacked", UTF_8.decode(batch.records().iterator().next().value()));
    say("own zstd", new String(Zstd.decompress(Zstd.compress("jam".getBytes(UTF_8)), 3), UTF_8));
    own(Zstd.class);
    end("org.apache.kafka");
  }
}
