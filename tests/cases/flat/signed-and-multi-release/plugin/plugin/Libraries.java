package plugin;

import java.sql.Connection;
import java.sql.DriverManager;
import java.util.Arrays;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.jce.provider.BouncyCastleProvider;

public final class Libraries {
  public static void report() throws Exception {
    Cipher cipher = Cipher.getInstance("AESWrap", new BouncyCastleProvider());
    cipher.init(Cipher.WRAP_MODE, new SecretKeySpec(new byte[16], "AES"));
    System.out.println(Arrays.toString(cipher.wrap(new SecretKeySpec(new byte[16], "AES"))));
    System.out.println(
        BouncyCastleProvider.class.getSigners().length
            + " "
            + BouncyCastleProvider.class.getPackage().getImplementationVersion());
    String versioned =
        Libraries.class
            .getResource("/org/bouncycastle/jcajce/provider/asymmetric/edec/KeyFactorySpi.class")
            .toString();
    System.out.println(versioned.substring(versioned.indexOf('!')));
    try (Connection derby = DriverManager.getConnection("jdbc:derby:memory:x;create=true")) {
      System.out.println(
          derby.getMetaData().getDriverVersion() + " " + derby.getClass().getPackage().isSealed());
    }
  }
}
