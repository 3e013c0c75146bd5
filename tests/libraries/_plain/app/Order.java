package app;

/** The app's everyday bean, with no annotation that would make Jackson cross. */
public class Order implements java.io.Serializable {
  private static final long serialVersionUID = 1;

  private int id;

  private String item;
  private String secret;

  public Order() {}

  public Order(int id, String item) {
    this.id = id;
    this.item = item;
    this.secret = "s3cret";
  }

  public int getId() {
    return id;
  }

  public void setId(int id) {
    this.id = id;
  }

  public String getItem() {
    return item;
  }

  public void setItem(String item) {
    this.item = item;
  }

  public String getSecret() {
    return secret;
  }

  public void setSecret(String secret) {
    this.secret = secret;
  }

  @Override
  public String toString() {
    return "Order(" + id + "," + item + "," + secret + ")";
  }
}
