package shop.warehouse;

import java.util.Map;
import org.apache.dubbo.config.annotation.DubboService;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import shop.api.Pricing;
import shop.api.Quote;
import shop.api.QuoteRequest;

@DubboService(protocol = "tri")
public class PriceList implements Pricing {
  private static final Logger LOG = LoggerFactory.getLogger(PriceList.class);
  private static final Map<String, Integer> CENTS = Map.of("tea", 450, "pot", 3200);

  @Override
  public Quote quote(QuoteRequest request) {
    LOG.info("Quoting {}", request.getItem());
    return Quote.newBuilder().setCents(CENTS.getOrDefault(request.getItem(), 0)).build();
  }
}
