package plugin;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;

public final class Codec {
  public static String classesOfCopies(Object value) throws Exception {
    Kryo kryo = new Kryo();
    kryo.setRegistrationRequired(false);
    Output out = new Output(256);
    kryo.writeClassAndObject(out, value);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    new ObjectOutputStream(bytes).writeObject(value);
    Object serialized =
        new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    return kryo.readClassAndObject(new Input(out.toBytes())).getClass().getName()
        + " "
        + serialized.getClass().getName();
  }
}
