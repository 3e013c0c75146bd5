package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.say;
import static app.Support.serve;
import static app.Support.start;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.util.Base64URL;
import com.nimbusds.oauth2.sdk.ClientCredentialsGrant;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.TokenResponse;
import com.nimbusds.oauth2.sdk.auth.ClientSecretJWT;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.openid.connect.sdk.claims.UserInfo;
import java.net.URI;

/** The app's JOSE 9 returns maps where the OpenID Connect SDK expects JSON objects. */
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    URI endpoint =
        URI.create(
            serve(
                (exchange, body) -> {
                  say(
                      "wire",
                      exchange.getRequestMethod() + " " + body.contains("client_assertion="));
                  return "{\"access_token\":\"abc\",\"token_type\":\"Bearer\",\"expires_in\":60}";
                }));
    Secret secret = new Secret("mock".repeat(8));
    var login = new ClientSecretJWT(new ClientID("shop"), endpoint, JWSAlgorithm.HS256, secret);
    var request =
        new TokenRequest(endpoint, login, new ClientCredentialsGrant(), new Scope("read"));
    var response = TokenResponse.parse(request.toHTTPRequest().send()).toSuccessResponse();
    say("token", response.getTokens().getAccessToken().toAuthorizationHeader());
    UserInfo user = UserInfo.parse("{\"sub\":\"ann\",\"name\":\"Ann Lee\"}");
    say("user", new UserInfo(user.toJWTClaimsSet()).getName());
    say("own jose", Base64URL.encode("hi"));
    own(Base64URL.class);
    end();
  }
}
