package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.util.ArrayList;
import java.util.List;

/** Reads the app's classes by name. */
public class Main {
  static byte[] write(Kryo kryo, Object value) {
    Output out = new Output(1024);
    kryo.writeClassAndObject(out, value);
    return out.toBytes();
  }

  static Kryo open() {
    Kryo kryo = new Kryo();
    kryo.setRegistrationRequired(false);
    return kryo;
  }

  public static void main(String[] args) throws Exception {
    start();
    Kryo strict = new Kryo();
    strict.register(Order.class);
    say("registered", strict.readClassAndObject(new Input(write(strict, new Order(1, "jam")))));
    say(
        "by name",
        open()
            .readClassAndObject(
                new Input(write(open(), new ArrayList<>(List.of(new Order(2, "tea")))))));
    end();
  }
}
