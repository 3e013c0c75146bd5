package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.serve;
import static app.Support.start;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.hc.core5.http.HttpHost;
import org.opensearch.client.json.jackson.JacksonJsonpMapper;
import org.opensearch.client.opensearch.OpenSearchAsyncClient;
import org.opensearch.client.opensearch.OpenSearchClient;
import org.opensearch.client.transport.httpclient5.ApacheHttpClient5TransportBuilder;

/** Takes the app's mapper and the app's HttpClient 5, and finds its JSON provider as a service. */
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    String url =
        serve(
            (exchange, body) -> {
              say("wire", exchange.getRequestURI().getPath() + " " + body);
              return
"""
{"took": 1, "timed_out": false, "_shards": {"total": 1, "successful": 1, "failed": 0},
 "hits": {"hits": [{"_index": "o", "_id": "1", "_source": {"order_id": 7, "item": "tea"}}]}}
""";
            });
    var transport =
        ApacheHttpClient5TransportBuilder.builder(HttpHost.create(url))
            .setMapper(new JacksonJsonpMapper(new ObjectMapper()))
            .build();
    var found =
        new OpenSearchClient(transport)
            .search(
                it -> it.index("o").query(query -> query.ids(ids -> ids.values("1"))), Order.class);
    say("found", found.hits().hits().get(0).source());
    say(
        "async",
        new OpenSearchAsyncClient(transport)
            .search(it -> it.index("o"), JsonNode.class)
            .get()
            .hits()
            .hits()
            .get(0)
            .source());
    end();
  }
}
