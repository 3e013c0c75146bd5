package shop.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.annotation.PreDestroy;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.recipes.cache.CuratorCache;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RestController;

/** Configuration: a setting in ZooKeeper, which pushes each change to every instance. */
@RestController
class Discount {
  private final CuratorFramework curator;
  private final String path;
  private final CuratorCache watched;

  Discount(CuratorFramework curator, @Value("${shop.branch}") String branch) {
    this.curator = curator;
    this.path = "/shop/" + branch + "/discount";
    this.watched = CuratorCache.build(curator, path);
    watched.start();
  }

  @GetMapping("/discount")
  int percent() {
    return watched
        .get(path)
        .map(node -> Integer.valueOf(new String(node.getData(), UTF_8)))
        .orElse(0);
  }

  @PutMapping("/discount/{percent}")
  void set(@PathVariable int percent) throws Exception {
    byte[] data = Integer.toString(percent).getBytes(UTF_8);
    curator.create().orSetData().creatingParentsIfNeeded().forPath(path, data);
  }

  @PreDestroy
  void close() {
    watched.close();
  }
}
