package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.say;
import static app.Support.start;

import java.io.File;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.reflect.AvroIgnore;
import org.apache.avro.reflect.AvroName;
import org.apache.avro.reflect.Nullable;
import org.apache.avro.reflect.ReflectData;
import org.apache.avro.reflect.ReflectDatumReader;
import org.apache.avro.reflect.ReflectDatumWriter;
import org.codehaus.jackson.JsonFactory;

/** Records load by the names in a schema, through a codec. The app has the first Jackson. */
public class Main {
  public static class Parcel {
    @Nullable String note;

    @AvroName("load")
    Order order = new Order(2, "tea");

    @AvroIgnore int ignored = 1;
  }

  public static void main(String[] args) throws Exception {
    start();
    Schema schema = ReflectData.get().getSchema(Parcel.class);
    say("schema", schema);
    File file = new File("parcels.avro");
    try (DataFileWriter<Parcel> writer =
        new DataFileWriter<>(new ReflectDatumWriter<Parcel>(schema))) {
      writer.setCodec(CodecFactory.xzCodec(1)).create(schema, file).append(new Parcel());
    }
    try (DataFileReader<Object> reader = new DataFileReader<>(file, new ReflectDatumReader<>())) {
      say("read", ((Parcel) reader.next()).order);
    }
    say("own parser", new JsonFactory().createJsonParser("[1]").nextToken());
    own(JsonFactory.class);
    end();
  }
}
