package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.say;
import static app.Support.serve;
import static app.Support.start;

import org.apache.http.client.utils.URIBuilder;
import org.apache.solr.client.solrj.SolrClient;
import org.apache.solr.client.solrj.SolrQuery;
import org.apache.solr.client.solrj.beans.Field;
import org.apache.solr.client.solrj.impl.HttpSolrClient;
import org.apache.solr.client.solrj.impl.XMLResponseParser;

/** Binds documents to annotated beans. The app's HttpClient is too old for it. */
public class Main {
  public static class Part {
    @Field public String id;

    @Field("name_s")
    public String name;
  }

  public static void main(String[] args) throws Exception {
    start();
    String url =
        serve(
            (exchange, body) -> {
              say("wire", exchange.getRequestURI());
              exchange.getResponseHeaders().set("Content-Type", "application/xml; charset=UTF-8");
              return "<response><result name='response' numFound='1' start='0'><doc><str"
                  + " name='id'>1</str><str"
                  + " name='name_s'>tea</str></doc></result></response>";
            });
    try (SolrClient solr =
        new HttpSolrClient.Builder(url + "/solr")
            .withResponseParser(new XMLResponseParser())
            .build()) {
      Part part = solr.query("parts", new SolrQuery("name_s:tea")).getBeans(Part.class).get(0);
      say("found", part.id + " " + part.name);
      say("document", solr.getBinder().toSolrInputDocument(part));
    }
    say("own uri", new URIBuilder("/orders").addParameter("id", "7").build());
    own(URIBuilder.class);
    end();
  }
}
