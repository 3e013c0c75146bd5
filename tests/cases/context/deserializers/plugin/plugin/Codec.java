package plugin;

import com.caucho.hessian.io.Hessian2Input;
import com.caucho.hessian.io.Hessian2Output;
import com.caucho.hessian.io.SerializerFactory;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;

public final class Codec {
  public static final class Envelope {
    @JsonTypeInfo(use = JsonTypeInfo.Id.CLASS)
    public Object body;
  }

  public static List<Object> copies(Object value) {
    try {
      Envelope envelope = new Envelope();
      envelope.body = value;
      ObjectMapper json = new ObjectMapper();
      return Arrays.asList(
          json.readValue(json.writeValueAsString(envelope), Envelope.class).body,
          hessian(value, new SerializerFactory()),
          hessian(value, new SerializerFactory(Codec.class.getClassLoader())));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Object hessian(Object value, SerializerFactory writer) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Hessian2Output out = new Hessian2Output(bytes);
    out.setSerializerFactory(writer);
    out.writeObject(value);
    out.close();
    return new Hessian2Input(new ByteArrayInputStream(bytes.toByteArray())).readObject();
  }
}
