package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import io.jsonwebtoken.ExpiredJwtException;
import io.jsonwebtoken.JwtParser;
import io.jsonwebtoken.Jwts;
import io.jsonwebtoken.jackson.io.JacksonDeserializer;
import io.jsonwebtoken.security.Keys;
import java.time.Instant;
import java.util.Date;
import java.util.Map;
import javax.crypto.SecretKey;

/** An API that loads its implementation by name, which finds the JSON add-on as a service. */
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    SecretKey key = Keys.hmacShaKeyFor(new byte[32]);
    String token =
        Jwts.builder().subject("ann").claim("order", new Order(2, "tea")).signWith(key).compact();
    say("token", token);
    JwtParser parser =
        Jwts.parser()
            .json(new JacksonDeserializer<>(Map.of("order", Order.class)))
            .verifyWith(key)
            .build();
    say("claim", parser.parseSignedClaims(token).getPayload().get("order", Order.class));
    try {
      parser.parse(Jwts.builder().expiration(Date.from(Instant.EPOCH)).signWith(key).compact());
    } catch (ExpiredJwtException e) {
      say("expired", e.getClaims().keySet());
    }
    end();
  }
}
