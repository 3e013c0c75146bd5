package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.say;
import static app.Support.start;

import io.netty.buffer.PooledByteBufAllocator;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;

/**
 * An allocator that is found by scanning, with classes in Netty's package. The app's Netty is too
 * new.
 */
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    BufferAllocator memory = new RootAllocator();
    IntVector ids = new IntVector("id", memory);
    ids.setSafe(0, 7);
    ids.setValueCount(1);
    try (VectorSchemaRoot table = VectorSchemaRoot.of(ids);
        ArrowStreamWriter writer = new ArrowStreamWriter(table, null, bytes)) {
      writer.writeBatch();
      say("schema", table.getSchema().toJson());
    }
    try (ArrowStreamReader reader =
        new ArrowStreamReader(new ByteArrayInputStream(bytes.toByteArray()), memory)) {
      reader.loadNextBatch();
      say("read", reader.getVectorSchemaRoot().getVector(0));
    }
    say("own buffer", PooledByteBufAllocator.DEFAULT.buffer().writeInt(7).readInt());
    own(PooledByteBufAllocator.class);
    end("org.apache.arrow");
  }
}
