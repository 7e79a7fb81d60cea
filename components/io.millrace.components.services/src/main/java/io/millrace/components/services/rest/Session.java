package io.millrace.components.services.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.millrace.api.JobException;
import io.millrace.api.RunContext;
import java.net.URI;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Calls to one {@link Api}, with its login, which no other server ever sees. One thread at a time.
 */
final class Session {
  private static final int MOST_REDIRECTS = 10;
  private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
  private static final String AUTHORIZATION = "Authorization";

  private final Api api;
  private final RunContext context;
  private final Transport transport;
  private final URI home;
  private @Nullable String grantedToken;

  Session(Api api, RunContext context) throws Exception {
    this.api = api;
    this.context = context;
    transport = new Transport(api, context);
    home = Addresses.of(api, "", Map.of());
  }

  /** A preview or a dry run must change nothing, and only GET promises that. */
  static void refuseInTrial(Method method, RunContext context) {
    if (method != Method.GET && context.isTrial()) {
      throw new JobException(
          "a preview, dry run or job test sends no "
              + method
              + " request, which could change something");
    }
  }

  Answer call(Request first) throws InterruptedException {
    Request request = first;
    for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      Answer answer = send(request);
      Optional<String> location = answer.headers().firstValue("Location");
      if (!REDIRECTS.contains(answer.status()) || location.isEmpty()) {
        return answer;
      }
      URI next = Addresses.resolve(request.address(), location.get());
      if (answer.status() == 303) {
        request = new Request(Method.GET, next, request.headers(), null);
      } else if (request.method() == Method.GET
          || (answer.status() >= 307 && Addresses.sameServer(home, next))) {
        request = request.at(next);
      } else {
        throw new JobException(
            request
                + " is redirected to "
                + Addresses.shown(next)
                + "; put that address in the job");
      }
    }
    throw new JobException(first + " is redirected more than " + MOST_REDIRECTS + " times");
  }

  private Answer send(Request request) throws InterruptedException {
    if (!Addresses.sameServer(home, request.address())) {
      if (!request.address().toString().matches("(?i)(https|" + home.getScheme() + ")://.*")) {
        throw new JobException(
            "the server leads to "
                + Addresses.shown(request.address())
                + ", which is not followed, since it is not https");
      }
      return transport.send(
          new Request(request.method(), request.address(), Map.of(), request.body()));
    }
    boolean oldToken = grantedToken != null;
    Answer answer = transport.send(withLogin(request));
    if (answer.status() == 401 && oldToken) {
      grantedToken = null;
      return transport.send(withLogin(request));
    }
    return answer;
  }

  private Request withLogin(Request request) throws InterruptedException {
    Map<String, String> headers = new LinkedHashMap<>(request.headers());
    if (api.tokenUrl() != null) {
      grantedToken = grantedToken != null ? grantedToken : askForToken(api.tokenUrl());
      headers.put(AUTHORIZATION, "Bearer " + grantedToken);
    } else if (api.token() != null) {
      String header = api.tokenHeader();
      headers.put(
          requireNonNullElse(header, AUTHORIZATION),
          (header == null ? "Bearer " : "") + api.token().reveal());
    } else if (api.user() != null) {
      headers.put(AUTHORIZATION, basic(UnaryOperator.identity()));
    }
    return new Request(request.method(), request.address(), headers, request.body());
  }

  private String basic(UnaryOperator<String> spelling) {
    String pair =
        spelling.apply(requireNonNull(api.user()))
            + ":"
            + spelling.apply(requireNonNull(api.password()).reveal());
    String encoded = Base64.getEncoder().encodeToString(pair.getBytes(UTF_8));
    context.mask(encoded);
    return "Basic " + encoded;
  }

  private String askForToken(String tokenUrl) throws InterruptedException {
    String form =
        "grant_type=client_credentials"
            + (api.scope() == null ? "" : "&scope=" + Addresses.encode(api.scope()));
    Map<String, String> headers =
        Map.of(
            AUTHORIZATION,
            basic(Addresses::encode),
            "Content-Type",
            "application/x-www-form-urlencoded");
    Answer answer =
        transport.send(new Request(Method.POST, Addresses.resolve(home, tokenUrl), headers, form));
    if (!answer.succeeded()) {
      throw new JobException(answer.failure());
    }
    if (answer.json() instanceof Map<?, ?> grant
        && grant.get("access_token") instanceof String token) {
      context.mask(token);
      return token;
    }
    throw new JobException("the answer to " + answer.request() + " has no access_token");
  }
}
