package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.Caching;
import org.ehcache.event.CacheEvent;
import org.ehcache.event.CacheEventListener;

/**
 * A provider behind the JCache API. Its XML names the app's types, which it serializes off the
 * heap.
 */
public class Main {
  public static class Audit implements CacheEventListener<Integer, Order> {
    @Override
    public void onEvent(CacheEvent<? extends Integer, ? extends Order> event) {
      say("event", event.getType() + " " + event.getNewValue());
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    try (CacheManager manager =
        Caching.getCachingProvider()
            .getCacheManager(Main.class.getResource("/ehcache.xml").toURI(), null)) {
      Cache<Integer, Order> cache = manager.getCache("orders", Integer.class, Order.class);
      cache.put(2, new Order(2, "tea"));
      say("cached", cache.get(2));
      say("processed", cache.<String>invoke(2, (entry, arguments) -> entry.getValue().getItem()));
    }
    end("org.ehcache");
  }
}
