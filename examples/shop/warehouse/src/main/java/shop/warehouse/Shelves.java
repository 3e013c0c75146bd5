package shop.warehouse;

import java.util.HashMap;
import java.util.Map;
import org.apache.dubbo.config.annotation.DubboService;
import org.apache.dubbo.rpc.RpcContext;
import shop.api.Order;
import shop.api.Reservation;
import shop.api.SoldOutException;
import shop.api.Stock;

/** Each branch has a shelf of its own. */
@DubboService(protocol = "dubbo")
public class Shelves implements Stock {
  private static final Map<String, Integer> FULL = Map.of("tea", 100, "pot", 1);

  private final Map<String, Map<String, Integer>> shelves = new HashMap<>();

  @Override
  public synchronized Reservation reserve(Order order) throws SoldOutException {
    String branch = RpcContext.getServerAttachment().getAttachment(BRANCH);
    Map<String, Integer> shelf = shelves.computeIfAbsent(branch, unused -> new HashMap<>(FULL));
    int held = shelf.getOrDefault(order.item(), 0);
    if (held < order.quantity()) {
      throw new SoldOutException("only " + held + " left");
    }
    shelf.put(order.item(), held - order.quantity());
    return new Reservation(branch, held - order.quantity());
  }
}
