package io.millrace.components.services.rest;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.JobException;
import io.millrace.api.RunContext;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Sends a request until it has an answer that trying again would not change. */
final class Transport {
  private static final int LARGEST_ANSWER = 128 << 20;
  private static final Duration FIRST_PAUSE = Duration.ofMillis(250);

  private final Api api;
  private final RunContext context;
  private final HttpClient client;
  private final CompletableFuture<Void> cancelled = new CompletableFuture<>();
  private volatile @Nullable Future<?> inFlight;

  /** Holds the client, so that a loop's turns share its threads and connections. */
  private record Shared(HttpClient client) {}

  Transport(Api api, RunContext context) throws Exception {
    this.api = api;
    this.context = context;
    client =
        context
            .sharedInJob(
                Shared.class,
                Shared.class,
                () ->
                    new Shared(
                        HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()))
            .client();
    context.onCancel(
        () -> {
          cancelled.complete(null);
          Future<?> current = inFlight;
          if (current != null) {
            current.cancel(true);
          }
        });
  }

  Answer send(Request request) throws InterruptedException {
    for (int attempt = 0; ; attempt++) {
      Duration pause = FIRST_PAUSE.multipliedBy(1L << Math.min(attempt, 7));
      String fault;
      try {
        Answer answer = sendOnce(request);
        // With these two, the server says that it has not acted.
        boolean declined = answer.status() == 429 || answer.status() == 503;
        boolean passing =
            answer.status() == 408
                || answer.status() == 500
                || answer.status() == 502
                || answer.status() == 504;
        if (attempt == api.retries()
            || !(declined || (passing && request.method().isRepeatable()))) {
          return answer;
        }
        fault = "status " + answer.status();
        if (answer.retryAfter().orElse(Duration.ZERO).toSeconds() > api.maxWait()) {
          throw new JobException(
              answer.failure()
                  + "; the server asks for a wait of "
                  + answer.retryAfter().orElseThrow().toSeconds()
                  + " s, which is more than maxWait");
        }
        pause = answer.retryAfter().orElse(pause);
      } catch (IOException e) {
        fault = reason(e);
        boolean unsent = e instanceof ConnectException;
        if (attempt == api.retries()
            || e instanceof SSLException
            || !(unsent || request.method().isRepeatable())) {
          throw new JobException(
              request
                  + " failed: "
                  + fault
                  + (unsent || request.method().isRepeatable()
                      ? ""
                      : "; the server may have acted on it"),
              e);
        }
      }
      long millis = Math.max(0, Math.min(pause.toMillis(), api.maxWait() * 1000L));
      context.warn(
          String.format(
              Locale.ROOT, "%s: %s; trying again in %.1f s", request, fault, millis / 1000.0));
      cancelled.copy().completeOnTimeout(null, millis, TimeUnit.MILLISECONDS).join();
    }
  }

  private String reason(IOException failure) {
    if (failure instanceof ConnectException) {
      return "cannot connect; check the host's name and port";
    }
    if (failure instanceof SSLException) {
      return "no secure connection ("
          + failure.getMessage()
          + "); Java must trust the server's certificate";
    }
    return requireNonNullElse(failure.getMessage(), failure.toString());
  }

  private Answer sendOnce(Request request) throws IOException, InterruptedException {
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    CompletableFuture<HttpResponse<Void>> exchange =
        client.sendAsync(
            build(request),
            HttpResponse.BodyHandlers.ofByteArrayConsumer(
                piece -> {
                  piece.ifPresent(content::writeBytes);
                  if (content.size() > LARGEST_ANSWER) {
                    throw new JobException(
                        "the answer to " + request + " is larger than 128 MB; ask for it in pages");
                  }
                }));
    inFlight = exchange;
    try {
      if (cancelled.isDone()) {
        throw new InterruptedException();
      }
      HttpResponse<Void> response = exchange.get(api.timeout(), TimeUnit.SECONDS);
      return new Answer(request, response.statusCode(), response.headers(), content.toByteArray());
    } catch (TimeoutException e) {
      throw new IOException("no whole answer within the timeout of " + api.timeout() + " s", e);
    } catch (ExecutionException e) {
      for (Throwable cause = e; cause != null; cause = cause.getCause()) {
        if (cause instanceof JobException refusal) {
          throw refusal;
        }
      }
      throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
    } finally {
      exchange.cancel(true);
    }
  }

  private static HttpRequest build(Request request) {
    String body = request.body();
    HttpRequest.Builder builder =
        HttpRequest.newBuilder(request.address())
            .method(
                request.method().name(),
                body == null
                    ? HttpRequest.BodyPublishers.noBody()
                    : HttpRequest.BodyPublishers.ofString(body))
            .header("Accept", "application/json");
    if (body != null) {
      builder.header("Content-Type", "application/json");
    }
    request
        .headers()
        .forEach(
            (name, value) -> {
              try {
                builder.setHeader(name, value);
              } catch (IllegalArgumentException e) {
                // Not the cause, whose message quotes the value.
                throw new JobException(
                    "the header "
                        + name
                        + " cannot be sent: HTTP sets it by itself, or its value has a line break");
              }
            });
    return builder.build();
  }
}
