package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import org.apache.shiro.authc.IncorrectCredentialsException;
import org.apache.shiro.authc.UsernamePasswordToken;
import org.apache.shiro.env.BasicIniEnvironment;
import org.apache.shiro.realm.SimpleAccountRealm;
import org.apache.shiro.subject.Subject;

/** An INI file builds the app's realm by name, and sets its properties through BeanUtils. */
public class Main {
  public static class Staff extends SimpleAccountRealm {
    public void setOwner(String owner) {
      addAccount(owner, "mock", "admin");
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    Subject user =
        new Subject.Builder(new BasicIniEnvironment("classpath:shiro.ini").getSecurityManager())
            .buildSubject();
    try {
      user.login(new UsernamePasswordToken("ann", "wrong"));
    } catch (IncorrectCredentialsException e) {
      say("refused", user.isAuthenticated());
    }
    user.login(new UsernamePasswordToken("ann", "mock"));
    say(user.getPrincipal().toString(), user.hasRole("admin"));
    end("org.apache.shiro");
  }
}
