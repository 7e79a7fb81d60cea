package io.millrace.components.services.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;

/** A web server on loopback that gives prepared replies in turn, and notes what it is asked. */
final class Service implements AutoCloseable {
  record Reply(int status, String body, String... headers) {}

  record Call(String line, Headers headers, String body, long nanos) {}

  /** Makes the server say nothing at all. */
  static final Reply SILENCE = new Reply(0, "");

  final List<Call> calls = new CopyOnWriteArrayList<>();
  private final Queue<Reply> replies = new ConcurrentLinkedQueue<>();
  private final HttpServer server;

  Service() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          calls.add(
              new Call(
                  exchange.getRequestMethod() + " " + exchange.getRequestURI(),
                  exchange.getRequestHeaders(),
                  new String(exchange.getRequestBody().readAllBytes(), UTF_8),
                  System.nanoTime()));
          Reply reply = requireNonNullElse(replies.poll(), new Reply(418, "no reply is prepared"));
          if (reply.status() != 0) {
            for (int i = 0; i < reply.headers().length; i += 2) {
              exchange.getResponseHeaders().add(reply.headers()[i], reply.headers()[i + 1]);
            }
            exchange.sendResponseHeaders(reply.status(), 0);
            exchange.getResponseBody().write(reply.body().replace('\'', '"').getBytes(UTF_8));
            exchange.close();
          }
        });
    server.start();
  }

  static Reply ok(String body, String... headers) {
    return new Reply(200, body, headers);
  }

  void reply(Reply... next) {
    replies.addAll(List.of(next));
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  List<String> lines() {
    return calls.stream().map(Call::line).toList();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
