package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import com.googlecode.aviator.exception.ExpressionSyntaxErrorException;
import org.casbin.jcasbin.main.Enforcer;
import org.casbin.jcasbin.model.Model;

/** Aviator's exception passes through jCasbin. The app uses Aviator for nothing but to catch it. */
public class Main {
  private static final String MODEL =
      """
      [request_definition]
      r = clerk, door
      [policy_definition]
      p = clerk, door
      [policy_effect]
      e = some(where (p.eft == allow))
      [matchers]
      """;

  private static String decide(String matcher, String door) {
    Model model = new Model();
    model.loadModelFromText(MODEL + "m = " + matcher);
    Enforcer enforcer = new Enforcer(model);
    enforcer.addPolicy("ida", "depot");
    try {
      return enforcer.enforce("ida", door) ? "allowed" : "denied";
    } catch (ExpressionSyntaxErrorException error) {
      return "bad matcher";
    } catch (RuntimeException error) {
      return "unexpected " + error.getClass().getName();
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    String matcher = "r.clerk == p.clerk && r.door == p.door";
    say("depot", decide(matcher, "depot"));
    say("vault", decide(matcher, "vault"));
    say("open bracket", decide("(" + matcher, "depot"));
    end();
  }
}
