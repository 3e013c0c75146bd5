package app;

import io.leangen.graphql.annotations.GraphQLQuery;
import io.leangen.graphql.spqr.spring.annotations.GraphQLApi;
import org.springframework.stereotype.Service;

@Service
@GraphQLApi
public class Harbours {
  @GraphQLQuery(name = "harbour")
  public String harbour() {
    return "Bergen";
  }
}
