package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.Persistence;
import jakarta.persistence.PrePersist;
import org.hibernate.Hibernate;
import org.hibernate.Session;
import org.hibernate.annotations.NaturalId;

/** A provider behind the JPA API, persistence.xml, a callback and a lazy proxy. */
public class Main {
  @Entity(name = "Owner")
  public static class Owner {
    @Id int id = 1;
    @NaturalId String name = "ann";

    public String getName() {
      return name;
    }
  }

  @Entity(name = "Cart")
  public static class Cart {
    @Id int id = 1;

    @ManyToOne(fetch = FetchType.LAZY)
    Owner owner;

    @PrePersist
    void saving() {
      say("callback", id);
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    EntityManagerFactory factory = Persistence.createEntityManagerFactory("shop");
    EntityManager store = factory.createEntityManager();
    store.getTransaction().begin();
    Cart cart = new Cart();
    cart.owner = new Owner();
    store.persist(cart.owner);
    store.persist(cart);
    store.getTransaction().commit();
    store.clear();
    Owner owner = store.createQuery("from Cart", Cart.class).getSingleResult().owner;
    say("lazy", Hibernate.isInitialized(owner) + " " + owner.getName());
    say(
        "natural",
        store.unwrap(Session.class).bySimpleNaturalId(Owner.class).load("ann").getName());
    end("org.hibernate");
  }
}
