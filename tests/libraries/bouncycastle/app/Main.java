package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Security;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.operator.jcajce.JcaContentVerifierProviderBuilder;
import org.bouncycastle.pkcs.PKCS10CertificationRequest;
import org.bouncycastle.pkcs.jcajce.JcaPKCS10CertificationRequestBuilder;

/** Signed jars, and a security provider whose classes the JDK loads by name. */
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    Security.addProvider(new BouncyCastleProvider());
    Mac mac = Mac.getInstance("HmacRIPEMD160");
    mac.init(new SecretKeySpec(new byte[16], "HmacRIPEMD160"));
    say(mac.getProvider().getName(), HexFormat.of().formatHex(mac.doFinal()));
    KeyPair keys = KeyPairGenerator.getInstance("Ed25519", "BC").generateKeyPair();
    PKCS10CertificationRequest request =
        new JcaPKCS10CertificationRequestBuilder(new X500Name("CN=shop"), keys.getPublic())
            .build(
                new JcaContentSignerBuilder("Ed25519").setProvider("BC").build(keys.getPrivate()));
    say(
        request.getSubject().toString(),
        request.isSignatureValid(
            new JcaContentVerifierProviderBuilder().setProvider("BC").build(keys.getPublic())));
    say("signed jar", BouncyCastleProvider.class.getSigners() != null);
    end();
  }
}
