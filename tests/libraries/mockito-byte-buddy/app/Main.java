package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.say;
import static app.Support.start;

import net.bytebuddy.ByteBuddy;
import org.mockito.ArgumentMatchers;
import org.mockito.Mock;
import org.mockito.Mockito;
import org.mockito.MockitoAnnotations;

/** Generates subclasses of package-private classes, and looks for a config class by its name. */
public class Main {
  static class Store {
    Order find(int id) {
      return new Order(id, "real");
    }

    String name() {
      return "real";
    }
  }

  static class Fixture {
    @Mock Store store;
  }

  private static void browse(Store store) {
    say("stubbed", store.find(2));
    say("default", store.name());
  }

  public static void main(String[] args) throws Exception {
    start();
    Fixture fixture = new Fixture();
    AutoCloseable mocks = MockitoAnnotations.openMocks(fixture);
    Mockito.when(fixture.store.find(ArgumentMatchers.anyInt()))
        .thenAnswer(call -> new Order(call.<Integer>getArgument(0), "mock"));
    browse(fixture.store);
    mocks.close();
    say(
        "own class",
        new ByteBuddy().subclass(Object.class).name("app.Made").make().getTypeDescription());
    own(ByteBuddy.class);
    end();
  }
}
