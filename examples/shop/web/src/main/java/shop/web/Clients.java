package shop.web;

import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryNTimes;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import redis.clients.jedis.ConnectionPoolConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.JedisPooled;

/** The clients that no starter configures. */
@Configuration
class Clients {
  @Bean(initMethod = "start")
  CuratorFramework curator(@Value("${shop.zookeeper}") String address) {
    return CuratorFrameworkFactory.newClient(address, new RetryNTimes(3, 500));
  }

  @Bean
  JedisPooled redis(@Value("${shop.redis}") String address) {
    HostAndPort server = HostAndPort.from(address);
    ConnectionPoolConfig pool = new ConnectionPoolConfig();
    pool.setMaxTotal(4);
    return new JedisPooled(pool, server.getHost(), server.getPort());
  }
}
