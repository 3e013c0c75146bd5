package app;

import static app.Support.echo;
import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import io.restassured.RestAssured;
import io.restassured.filter.Filter;
import io.restassured.http.ContentType;
import org.hamcrest.Matchers;

/** A check of an HTTP API, with the app's filter and bodies mapped by the app's Jackson. */
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    RestAssured.baseURI = echo();
    Filter tag =
        (request, response, context) -> {
          request.header("X-App", "shop");
          return context.next(request, response);
        };
    var posted =
        RestAssured.given()
            .filter(tag)
            .contentType(ContentType.JSON)
            .body(new Order(2, "tea"))
            .post("/orders");
    say("posted", posted.then().statusCode(200).extract().as(Order.class));
    var got = RestAssured.get("/orders/{id}", 7);
    say("path", got.jsonPath().getString("item.toUpperCase()"));
    try {
      got.then().body("item", Matchers.equalTo("rice"));
    } catch (AssertionError e) {
      say("mismatch", e.getMessage().lines().toList());
    }
    end();
  }
}
