package shop.web;

import com.google.common.collect.Range;
import com.google.protobuf.Message;
import java.io.File;
import java.util.List;
import org.apache.curator.framework.CuratorFramework;
import org.apache.dubbo.rpc.Filter;
import org.apache.kafka.clients.producer.Producer;
import org.apache.rocketmq.client.producer.MQProducer;
import org.springframework.boot.actuate.info.Info;
import org.springframework.boot.actuate.info.InfoContributor;
import org.springframework.stereotype.Component;
import redis.clients.jedis.JedisPooled;

/** Shows at /actuator/info which jars the shop's code is running on. */
@Component
class Versions implements InfoContributor {
  private static final List<Class<?>> TYPES =
      List.of(
          Filter.class,
          Producer.class,
          MQProducer.class,
          CuratorFramework.class,
          JedisPooled.class,
          Range.class,
          Message.class);

  @Override
  public void contribute(Info.Builder info) {
    info.withDetail("jars", TYPES.stream().map(Versions::jarOf).toList());
  }

  private static String jarOf(Class<?> type) {
    return new File(type.getProtectionDomain().getCodeSource().getLocation().getPath()).getName();
  }
}
