package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.say;
import static app.Support.start;

import com.google.protobuf.ByteString;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;

/**
 * Its API is made of Hadoop's and Hive's types. The app is held to protobuf 2.5, as on old Hadoop.
 */
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    Path file = new Path("orders.orc");
    Configuration hadoop = new Configuration();
    TypeDescription schema = TypeDescription.fromString("struct<id:int>");
    VectorizedRowBatch batch = schema.createRowBatch();
    try (Writer writer =
        OrcFile.createWriter(file, OrcFile.writerOptions(hadoop).setSchema(schema))) {
      ((LongColumnVector) batch.cols[0]).vector[0] = 7;
      batch.size = 1;
      writer.addRowBatch(batch);
    }
    batch.reset();
    try (Reader reader = OrcFile.createReader(file, OrcFile.readerOptions(hadoop));
        RecordReader rows = reader.rows()) {
      rows.nextBatch(batch);
      say("read", reader.getSchema() + " " + batch);
    }
    say("own protobuf", ByteString.copyFromUtf8("abc").size());
    own(ByteString.class);
    end();
  }
}
