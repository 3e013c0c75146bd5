package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.serve;
import static app.Support.start;

import co.elastic.clients.elasticsearch.ElasticsearchClient;
import co.elastic.clients.json.jackson.JacksonJsonpMapper;
import co.elastic.clients.transport.rest_client.RestClientTransport;
import org.apache.http.HttpHost;
import org.elasticsearch.client.RestClient;

/** Documents are the app's beans, with the app's Jackson annotations. */
public class Main {
  public static void main(String[] args) throws Exception {
    start();
    String url =
        serve(
            (x, body) -> {
              say("wire", x.getRequestURI().getPath() + " " + body);
              x.getResponseHeaders().set("X-Elastic-Product", "Elasticsearch");
              String shards = "\"_shards\":{\"total\":1,\"successful\":1,\"failed\":0}";
              return body.contains("query")
                  ? "{\"took\":1,\"timed_out\":false,"
                      + shards
                      + ",\"hits\":{\"hits\":[{\"_index\":\"o\",\"_id\":\"1\",\"_source\":{\"order_id\":7,\"item\":\"tea\"}}]}}"
                  : "{\"_index\":\"o\",\"_id\":\"1\",\"_version\":1,\"result\":\"created\",\"_seq_no\":0,\"_primary_term\":1,"
                      + shards
                      + "}";
            });
    ElasticsearchClient client =
        new ElasticsearchClient(
            new RestClientTransport(
                RestClient.builder(HttpHost.create(url)).build(), new JacksonJsonpMapper()));
    say(
        "indexed",
        client.index(it -> it.index("o").id("1").document(new Order(2, "tea"))).result());
    say(
        "found",
        client
            .search(
                it -> it.index("o").query(q -> q.term(t -> t.field("item").value("tea"))),
                Order.class)
            .hits()
            .hits()
            .get(0)
            .source());
    end();
  }
}
