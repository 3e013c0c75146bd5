package shop.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.annotation.PostConstruct;
import jakarta.annotation.PreDestroy;
import java.util.List;
import java.util.Map;
import org.apache.rocketmq.client.ClientConfig;
import org.apache.rocketmq.client.consumer.DefaultMQPushConsumer;
import org.apache.rocketmq.client.consumer.listener.ConsumeConcurrentlyContext;
import org.apache.rocketmq.client.consumer.listener.ConsumeConcurrentlyStatus;
import org.apache.rocketmq.client.consumer.listener.MessageListenerConcurrently;
import org.apache.rocketmq.client.exception.MQClientException;
import org.apache.rocketmq.client.producer.DefaultMQProducer;
import org.apache.rocketmq.common.consumer.ConsumeFromWhere;
import org.apache.rocketmq.common.message.Message;
import org.apache.rocketmq.common.message.MessageExt;
import org.apache.rocketmq.common.topic.TopicValidator;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;
import redis.clients.jedis.JedisPooled;

/** Sends parcels through RocketMQ, and notes in Redis those that arrive. */
@RestController
class Shipping implements MessageListenerConcurrently {
  private final JedisPooled redis;
  private final String topic;
  private final DefaultMQProducer producer;
  private final DefaultMQPushConsumer consumer;

  Shipping(
      JedisPooled redis,
      @Value("${shop.rocketmq}") String address,
      @Value("${shop.branch}") String branch) {
    this.redis = redis;
    this.topic = branch + "-parcels";
    this.producer = new DefaultMQProducer(topic + "-senders");
    this.consumer = new DefaultMQPushConsumer(topic + "-receivers");
    for (ClientConfig client : List.of(producer, consumer)) {
      client.setNamesrvAddr(address);
      client.setPollNameServerInterval(1000);
      client.setMqClientApiTimeout(20_000);
    }
    producer.setSendMsgTimeout(20_000);
  }

  @PostConstruct
  @SuppressWarnings("deprecation") // In production an operator creates topics.
  void start() throws MQClientException {
    producer.start();
    producer.createTopic(TopicValidator.AUTO_CREATE_TOPIC_KEY_TOPIC, topic, 1, Map.of());
    consumer.setConsumeFromWhere(ConsumeFromWhere.CONSUME_FROM_FIRST_OFFSET);
    consumer.subscribe(topic, "*");
    consumer.registerMessageListener(this);
    consumer.start();
  }

  void send(String order, String contents) throws Exception {
    producer.send(new Message(topic, "parcel", order, contents.getBytes(UTF_8)));
  }

  @Override
  public ConsumeConcurrentlyStatus consumeMessage(
      List<MessageExt> parcels, ConsumeConcurrentlyContext context) {
    for (MessageExt parcel : parcels) {
      redis.hset(topic, parcel.getKeys(), new String(parcel.getBody(), UTF_8));
    }
    return ConsumeConcurrentlyStatus.CONSUME_SUCCESS;
  }

  @GetMapping("/parcels/{order}")
  ResponseEntity<String> parcel(@PathVariable String order) {
    return ResponseEntity.ofNullable(redis.hget(topic, order));
  }

  @PreDestroy
  void stop() {
    consumer.shutdown();
    producer.shutdown();
  }
}
