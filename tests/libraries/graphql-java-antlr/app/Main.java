package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.resource;
import static app.Support.say;
import static app.Support.start;
import static java.nio.charset.StandardCharsets.UTF_8;

import graphql.GraphQL;
import graphql.schema.idl.RuntimeWiring;
import graphql.schema.idl.SchemaGenerator;
import graphql.schema.idl.SchemaParser;
import org.antlr.v4.runtime.CharStreams;

/** The app's ANTLR cannot read the GraphQL grammar. Fields come from the app's getters. */
public class Main {
  static Order find(int id) {
    if (id < 0) {
      throw new IllegalArgumentException("no such order");
    }
    return new Order(id, "tea");
  }

  public static void main(String[] args) throws Exception {
    start();
    var types =
        new SchemaParser().parse(new String(resource("shop.graphqls").readAllBytes(), UTF_8));
    var wiring =
        RuntimeWiring.newRuntimeWiring()
            .type(
                "Query",
                type -> type.dataFetcher("order", env -> find(env.<Integer>getArgument("id"))))
            .build();
    GraphQL api =
        GraphQL.newGraphQL(new SchemaGenerator().makeExecutableSchema(types, wiring)).build();
    say("found", api.execute("{ order(id: 2) { id item } }").toSpecification());
    say("failed", api.execute("{ order(id: -1) { id } }").getErrors().get(0).getMessage());
    say("invalid", api.execute("{ order(id: 2) { secret } }").getErrors().get(0).getErrorType());
    say("own antlr", CharStreams.fromString("a + b").size());
    own(CharStreams.class);
    end("graphql");
  }
}
