package hidden;

import java.util.Hashtable;
import javax.naming.Context;
import javax.naming.NamingException;

public final class Naming implements javax.naming.spi.InitialContextFactory {
  @Override
  public Context getInitialContext(Hashtable<?, ?> environment) throws NamingException {
    throw new NamingException("private factory");
  }
}
