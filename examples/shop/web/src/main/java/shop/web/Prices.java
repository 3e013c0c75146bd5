package shop.web;

import org.apache.dubbo.config.annotation.DubboReference;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;
import redis.clients.jedis.JedisPooled;
import redis.clients.jedis.params.SetParams;
import shop.api.Pricing;
import shop.api.QuoteRequest;

/** The warehouse's prices, cached in Redis. */
@Component
class Prices {
  private static final long SECONDS_TO_KEEP = 600;

  @DubboReference(protocol = "tri")
  private Pricing pricing;

  private final JedisPooled redis;
  private final String branch;

  Prices(JedisPooled redis, @Value("${shop.branch}") String branch) {
    this.redis = redis;
    this.branch = branch;
  }

  Price of(String item) {
    String key = branch + ":price:" + item;
    String cached = redis.get(key);
    if (cached != null) {
      return new Price(Long.parseLong(cached), "cache");
    }
    long cents = pricing.quote(QuoteRequest.newBuilder().setItem(item).build()).getCents();
    redis.set(key, Long.toString(cents), SetParams.setParams().ex(SECONDS_TO_KEEP));
    return new Price(cents, "warehouse");
  }

  record Price(long cents, String source) {}
}
