package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import java.security.Security;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.web3j.crypto.ECKeyPair;
import org.web3j.crypto.Keys;

/** Web3j gets keys from the provider named BC, and casts them. The app registers its own first. */
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    Security.addProvider(new BouncyCastleProvider());
    // The keys are random, so only facts about them are printed.
    ECKeyPair generated = Keys.createEcKeyPair();
    ECKeyPair derived = ECKeyPair.create(generated.getPrivateKey());
    say("keys match", derived.getPublicKey().equals(generated.getPublicKey()));
    say("address is hex", Keys.getAddress(generated).matches("[0-9a-f]{40}"));
    end();
  }
}
