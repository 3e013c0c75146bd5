package shop.web;

import com.google.common.collect.Range;
import com.google.common.collect.Ranges;
import java.util.UUID;
import org.apache.dubbo.config.annotation.DubboReference;
import org.springframework.http.HttpStatus;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;
import shop.api.Order;
import shop.api.Reservation;
import shop.api.SoldOutException;
import shop.api.Stock;

/** Prices an order, reserves its goods, and announces it on Kafka. */
@RestController
class Orders {
  // Guava 15 removed Ranges, and RocketMQ needs Guava 15 or later: no one release serves both.
  private static final Range<Integer> QUANTITIES = Ranges.closed(1, 10);

  @DubboReference(protocol = "dubbo", retries = 0)
  private Stock stock;

  private final Prices prices;
  private final Discount discount;
  private final KafkaTemplate<String, Order> kafka;

  Orders(Prices prices, Discount discount, KafkaTemplate<String, Order> kafka) {
    this.prices = prices;
    this.discount = discount;
    this.kafka = kafka;
  }

  @PostMapping("/orders")
  Receipt place(@RequestParam String item, @RequestParam int quantity) throws SoldOutException {
    if (!QUANTITIES.contains(quantity)) {
      throw new ResponseStatusException(HttpStatus.BAD_REQUEST);
    }
    Order order = new Order(UUID.randomUUID().toString(), item, quantity);
    Prices.Price price = prices.of(item);
    Reservation reservation = stock.reserve(order);
    kafka.sendDefault(order.id(), order).join();
    long cents = price.cents() * quantity * (100 - discount.percent()) / 100;
    return new Receipt(order.id(), cents, price.source(), reservation);
  }

  @ExceptionHandler
  @ResponseStatus(HttpStatus.CONFLICT)
  String soldOut(SoldOutException refusal) {
    return refusal.getMessage();
  }

  record Receipt(String id, long cents, String priceFrom, Reservation reservation) {}
}
