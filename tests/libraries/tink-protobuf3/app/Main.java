package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.say;
import static app.Support.start;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.crypto.tink.Aead;
import com.google.crypto.tink.InsecureSecretKeyAccess;
import com.google.crypto.tink.KeysetHandle;
import com.google.crypto.tink.RegistryConfiguration;
import com.google.crypto.tink.TinkJsonProtoKeysetFormat;
import com.google.crypto.tink.aead.AeadConfig;
import com.google.crypto.tink.aead.PredefinedAeadParameters;
import com.google.protobuf.StringValue;
import java.security.GeneralSecurityException;

/** Tink's generated classes need Protobuf 4, and the app has Protobuf 3. */
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    AeadConfig.register();
    KeysetHandle keys = KeysetHandle.generateNew(PredefinedAeadParameters.AES128_GCM);
    byte[] owner = "order 2".getBytes(UTF_8);
    byte[] sealed =
        keys.getPrimitive(RegistryConfiguration.get(), Aead.class)
            .encrypt("tea".getBytes(UTF_8), owner);
    say("size", sealed.length);
    String stored = TinkJsonProtoKeysetFormat.serializeKeyset(keys, InsecureSecretKeyAccess.get());
    Aead aead =
        TinkJsonProtoKeysetFormat.parseKeyset(stored, InsecureSecretKeyAccess.get())
            .getPrimitive(RegistryConfiguration.get(), Aead.class);
    say("opened", new String(aead.decrypt(sealed, owner), UTF_8));
    try {
      say("other", aead.decrypt(sealed, "order 3".getBytes(UTF_8)).length);
    } catch (GeneralSecurityException e) {
      say("refused", e.getMessage());
    }
    say("own protobuf", StringValue.of("hi").toByteArray().length);
    own(StringValue.class);
    end();
  }
}
