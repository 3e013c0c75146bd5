package shop.web;

import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.stereotype.Component;
import shop.api.Order;

/** Hears of each order on Kafka, and hands a parcel to shipping. */
@Component
class Packing {
  private final Shipping shipping;

  Packing(Shipping shipping) {
    this.shipping = shipping;
  }

  @KafkaListener(topics = "${spring.kafka.template.default-topic}")
  void pack(Order order) throws Exception {
    shipping.send(order.id(), order.quantity() + " " + order.item());
  }
}
