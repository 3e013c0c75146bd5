package shop.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.SpringBootTest.WebEnvironment;
import org.springframework.boot.test.web.client.TestRestTemplate;
import shop.api.Reservation;

/** Needs the servers and the warehouse, which the script {@code run} starts. */
@SpringBootTest(webEnvironment = WebEnvironment.RANDOM_PORT, properties = "shop.branch=junit")
class OrderTest {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  @Autowired private TestRestTemplate http;

  @Test
  void anOrderIsPricedReservedAndShipped() {
    http.put("/discount/20", null);
    await().atMost(PATIENCE).until(() -> http.getForObject("/discount", Integer.class) == 20);

    Orders.Receipt receipt =
        http.postForObject("/orders?item=tea&quantity=3", null, Orders.Receipt.class);

    assertThat(receipt.cents()).isEqualTo(1080);
    assertThat(receipt.reservation()).isEqualTo(new Reservation("junit", 97));
    await()
        .atMost(PATIENCE)
        .until(() -> http.getForObject("/parcels/" + receipt.id(), String.class), "3 tea"::equals);
  }

  @Test
  void theMiddlewaresNettyIsHidden() {
    assertThatThrownBy(() -> Class.forName("io.netty.channel.Channel"))
        .isInstanceOf(ClassNotFoundException.class)
        .hasMessageContaining("does not export it");
  }
}
