package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import java.nio.file.Path;
import org.apache.avro.reflect.ReflectData;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.avro.AvroParquetReader;
import org.apache.parquet.avro.AvroParquetWriter;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.filter2.predicate.FilterApi;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;

/** Takes Hadoop from the app, which loads Parquet's codecs by name. Rows are the app's beans. */
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    Path file = Path.of("orders.parquet");
    Configuration hadoop = new Configuration();
    try (ParquetWriter<Order> writer =
        AvroParquetWriter.<Order>builder(new LocalOutputFile(file))
            .withSchema(ReflectData.get().getSchema(Order.class))
            .withDataModel(ReflectData.get())
            .withConf(hadoop)
            .withCompressionCodec(CompressionCodecName.SNAPPY)
            .build()) {
      writer.write(new Order(1, "jam"));
      writer.write(new Order(2, "tea"));
    }
    FilterCompat.Filter second = FilterCompat.get(FilterApi.eq(FilterApi.intColumn("id"), 2));
    try (ParquetReader<Order> reader =
        AvroParquetReader.<Order>builder(new LocalInputFile(file))
            .withDataModel(ReflectData.get())
            .withConf(hadoop)
            .withFilter(second)
            .build()) {
      say("read", reader.read());
    }
    end("org.apache.parquet");
  }
}
