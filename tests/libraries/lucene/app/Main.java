package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenFilterFactory;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.custom.CustomAnalyzer;
import org.apache.lucene.analysis.reverse.ReverseStringFilter;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.codecs.FilterCodec;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.queryparser.classic.QueryParser;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;

/** The app provides a codec and a token filter as services, which Lucene looks up by name. */
public class Main {
  public static class Mirror extends TokenFilterFactory {
    public static final String NAME = "mirror";

    public Mirror() {}

    public Mirror(Map<String, String> settings) {
      super(settings);
    }

    @Override
    public TokenStream create(TokenStream input) {
      return new ReverseStringFilter(input);
    }
  }

  public static class Shop extends FilterCodec {
    public Shop() {
      super("Shop", new org.apache.lucene.codecs.lucene99.Lucene99Codec());
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    Analyzer analyzer =
        CustomAnalyzer.builder()
            .withTokenizer("standard")
            .addTokenFilter("stop", "words", "stopwords.txt")
            .addTokenFilter("mirror")
            .build();
    Directory index = FSDirectory.open(Path.of("index"));
    try (IndexWriter writer =
        new IndexWriter(index, new IndexWriterConfig(analyzer).setCodec(Codec.forName("Shop")))) {
      writer.addDocument(List.of(new TextField("name", "green tea", Field.Store.YES)));
    }
    Query query = new QueryParser("name", analyzer).parse("green tea");
    say("query", query);
    say("hits", new IndexSearcher(DirectoryReader.open(index)).count(query));
    end();
  }
}
