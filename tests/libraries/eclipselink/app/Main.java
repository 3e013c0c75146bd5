package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import jakarta.persistence.AttributeConverter;
import jakarta.persistence.Converter;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.Lob;
import jakarta.persistence.Persistence;
import java.time.YearMonth;
import org.eclipse.persistence.sessions.SessionEvent;
import org.eclipse.persistence.sessions.SessionEventAdapter;

/** A JPA provider that scans the app for entities, with a converter and a listener named in XML. */
public class Main {
  @Converter(autoApply = true)
  public static class Months implements AttributeConverter<YearMonth, String> {
    @Override
    public String convertToDatabaseColumn(YearMonth month) {
      return month.toString();
    }

    @Override
    public YearMonth convertToEntityAttribute(String text) {
      return YearMonth.parse(text);
    }
  }

  @Entity(name = "Cart")
  public static class Cart {
    @Id int id = 1;
    YearMonth due = YearMonth.of(2020, 1);
    @Lob Order load = new Order(2, "tea");
  }

  public static class Audit extends SessionEventAdapter {
    @Override
    public void postLogin(SessionEvent event) {
      say("login", event.getSession().getDescriptors().size());
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    EntityManagerFactory factory = Persistence.createEntityManagerFactory("shop");
    EntityManager store = factory.createEntityManager();
    store.getTransaction().begin();
    store.persist(new Cart());
    store.getTransaction().commit();
    store.clear();
    factory.getCache().evictAll();
    Cart cart = store.createQuery("select c from Cart c", Cart.class).getSingleResult();
    say("found", cart.due + " " + cart.load);
    end();
  }
}
