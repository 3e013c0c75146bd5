package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.resource;
import static app.Support.say;
import static app.Support.serve;
import static app.Support.start;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.DefaultKubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.utils.Serialization;
import java.util.List;
import org.yaml.snakeyaml.Yaml;

/** The app's SnakeYAML 2 lacks constructors that the Kubernetes client reads manifests with. */
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    Config config = Config.empty();
    config.setMasterUrl(
        serve(
            (exchange, body) -> {
              say(
                  "wire",
                  exchange.getRequestMethod() + " " + exchange.getRequestURI() + " " + body);
              exchange.getResponseHeaders().set("Status", body.isEmpty() ? "403" : "201");
              return body.isEmpty() ? "{\"kind\":\"Status\",\"code\":403}" : body;
            }));
    try (var client = new DefaultKubernetesClient(config)) {
      var maps = client.configMaps().inNamespace("shop");
      ConfigMap map = maps.load(resource("settings.yaml")).get();
      map.getData().put("order", Serialization.asJson(new Order(2, "tea")));
      say("created", maps.create(map).getData());
      say("order", Serialization.unmarshal("order_id: 3\nitem: rice", Order.class));
      say("secret", client.secrets().inNamespace("shop").withName("keys").get());
    } catch (KubernetesClientException e) {
      say("refused", e.getCode());
    }
    say("own yaml", new Yaml().dump(List.of(1, 2)).trim());
    own(Yaml.class);
    end();
  }
}
