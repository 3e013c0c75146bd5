package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.say;
import static app.Support.start;

import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.store.RAMDirectory;
import org.elasticsearch.index.query.QueryBuilders;

/** The app has an index of its own, on a Lucene that is one patch too old for Elasticsearch. */
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    say("query", QueryBuilders.termQuery("name", "pen"));
    RAMDirectory index = new RAMDirectory();
    try (IndexWriter writer =
        new IndexWriter(index, new IndexWriterConfig(new StandardAnalyzer()))) {
      Document document = new Document();
      document.add(new TextField("name", "pen", Field.Store.YES));
      writer.addDocument(document);
    }
    say("own index", DirectoryReader.open(index).numDocs());
    own(IndexWriter.class);
    end();
  }
}
