package shop;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Map;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryNTimes;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.rocketmq.client.exception.MQClientException;
import org.apache.rocketmq.client.producer.DefaultMQProducer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import redis.clients.jedis.JedisPooled;

/** Each client starts against a socket of this app's, which never answers. */
@Configuration
class Clients {
  private static final String HOST = "127.0.0.1";

  private final ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final String address = HOST + ":" + silent.getLocalPort();

  Clients() throws IOException {}

  @Bean(initMethod = "start", destroyMethod = "")
  CuratorFramework curator() {
    return CuratorFrameworkFactory.newClient(address, new RetryNTimes(3, 500));
  }

  @Bean(destroyMethod = "")
  KafkaProducer<String, String> kafka() {
    Map<String, Object> settings = Map.of("bootstrap.servers", address);
    return new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
  }

  @Bean(destroyMethod = "")
  DefaultMQProducer rocketMq() throws MQClientException {
    DefaultMQProducer producer = new DefaultMQProducer("senders");
    producer.setClientIP(HOST);
    producer.setNamesrvAddr(address);
    producer.start();
    return producer;
  }

  @Bean
  JedisPooled redis() {
    return new JedisPooled(HOST, silent.getLocalPort());
  }
}
