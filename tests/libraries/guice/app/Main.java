package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import com.google.inject.AbstractModule;
import com.google.inject.Guice;
import com.google.inject.Provides;
import com.google.inject.matcher.Matchers;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import javax.inject.Inject;
import javax.inject.Named;
import javax.inject.Provider;
import javax.inject.Singleton;

/** The injection API on the app's classes, and a generated subclass of one of them. */
public class Main {
  @Retention(RetentionPolicy.RUNTIME)
  @interface Timed {}

  @Singleton
  public static class Store {}

  public static class Shop {
    @Inject
    @Named("owner")
    String owner;

    @Inject Provider<Store> store;

    @Timed
    public String greet() {
      return "hello " + owner;
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    Shop shop =
        Guice.createInjector(
                new AbstractModule() {
                  @Override
                  protected void configure() {
                    bindInterceptor(
                        Matchers.any(),
                        Matchers.annotatedWith(Timed.class),
                        call -> call.proceed() + "!");
                  }

                  @Provides
                  @Named("owner")
                  String owner() {
                    return "ann";
                  }
                })
            .getInstance(Shop.class);
    Store first = shop.store.get();
    say("greet", shop.greet());
    say("singleton", first == shop.store.get());
    end();
  }
}
