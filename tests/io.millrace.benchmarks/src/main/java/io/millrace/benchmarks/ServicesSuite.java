package io.millrace.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.file.virtualfs.VirtualFileSystemFactory;
import org.apache.sshd.common.keyprovider.KeyPairProvider;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.config.keys.AuthorizedKeysAuthenticator;
import org.apache.sshd.sftp.server.SftpSubsystemFactory;
import org.subethamail.smtp.server.SMTPServer;
import org.subethamail.wiser.Wiser;

/**
 * REST, SFTP and mail beside curl and sftp, against servers in this JVM, on the loopback address.
 */
final class ServicesSuite implements Suite {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
  private static final int PAGE_SIZE = 1000;

  @Override
  public void run(Bench bench) throws Exception {
    rest(bench);
    if (bench.wants("SftpPut") || bench.wants("SftpGet")) {
      sftp(bench);
    }
    if (bench.wants("SendMail")) {
      mail(bench);
    }
  }

  private static void rest(Bench bench) throws Exception {
    // Otherwise each answer waits 40 ms for the acknowledgement of its headers.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    long pages = bench.rows(500);
    long calls = bench.rows(5000);
    String record = "{\"id\": 7, \"name\": \"Customer 7\", \"address\": {\"city\": \"Lagos\"}}";
    String page = "[" + String.join(",", Collections.nCopies(PAGE_SIZE, record)) + "]";
    HttpServer server = HttpServer.create(new InetSocketAddress(LOOPBACK, 0), 0);
    server.createContext("/customer", exchange -> answer(exchange, record));
    server.createContext(
        "/list",
        exchange -> {
          long number = Long.parseLong(exchange.getRequestURI().getQuery().replace("page=", ""));
          // Pages that are alike would look like a server that ignores the number.
          answer(exchange, number > pages ? "[]" : page.replace("7", Long.toString(number)));
        });
    server.start();
    String url = "http://127.0.0.1:" + server.getAddress().getPort();
    String job =
        """
        components:
        %s  out: {type: FileOutputDelimited, from: got, path: millrace.csv}
          whole: {type: Assert, after: out, condition: globals.out.NB_LINE == %d}
        """;
    if (bench.wants("RestClient")) {
      String got =
          "got: {type: RestClient, api: {url: '%s'}, path: list, paging: {by: page}, schema: {id: long, name: string, city: {type: string, source: address.city}}}"
              .formatted(url);
      bench.compare(
          "RestClient",
          bench.millrace(job.formatted(got.indent(2), pages * PAGE_SIZE), ""),
          curl(bench, url + "/list?page=[1-" + pages + "]"));
    }
    if (bench.wants("RestRow")) {
      String got =
          """
          ids: {type: RowGenerator, rows: %d, schema: {id: int key}}
          got: {type: RestRow, from: ids, api: {url: '%s'}, path: 'customer/{id}'}"""
              .formatted(calls, url);
      bench.compare(
          "RestRow",
          bench.millrace(job.formatted(got.indent(2), calls), ""),
          curl(bench, url + "/customer/[1-" + calls + "]"));
    }
    server.stop(0);
  }

  private static void answer(HttpExchange exchange, String json) throws IOException {
    byte[] body = json.getBytes(UTF_8);
    exchange.getResponseHeaders().set("Content-Type", "application/json");
    exchange.sendResponseHeaders(200, body.length);
    try (OutputStream out = exchange.getResponseBody()) {
      out.write(body);
    }
  }

  private static Contender curl(Bench bench, String... arguments) {
    return bench.program(
        "curl",
        Stream.concat(Stream.of("curl", "-qsSf", "--noproxy", "127.0.0.1"), Stream.of(arguments))
            .toArray(String[]::new));
  }

  private static void sftp(Bench bench) throws Exception {
    Path file = Orders.csv(bench, 2_000_000);
    String name = String.valueOf(file.getFileName());
    KeyPair hostKey = KeyPairGenerator.getInstance("EC").generateKeyPair();
    bench.shell("rm -f user-key* && ssh-keygen -q -t ecdsa -N '' -f user-key").run();
    try (SshServer server = SshServer.setUpDefaultServer()) {
      server.setHost("127.0.0.1");
      server.setKeyPairProvider(KeyPairProvider.wrap(hostKey));
      server.setPublickeyAuthenticator(new AuthorizedKeysAuthenticator(bench.path("user-key.pub")));
      server.setSubsystemFactories(List.of(new SftpSubsystemFactory()));
      server.setFileSystemFactory(
          new VirtualFileSystemFactory(Files.createDirectories(bench.path("remote"))));
      server.start();
      Files.writeString(
          bench.path("known-hosts"),
          "[127.0.0.1]:%d %s\n"
              .formatted(server.getPort(), PublicKeyEntry.toString(hostKey.getPublic())));
      String job =
          "components: {copy: {type: %s, source: %s, destination: %s, server: {host: 127.0.0.1, port: "
              + server.getPort()
              + ", user: etl, privateKey: user-key, knownHosts: known-hosts}}}";
      String peer =
          "echo %s | sftp -b - -F none -i user-key -o UserKnownHostsFile=known-hosts -P "
              + server.getPort()
              + " etl@127.0.0.1";
      if (bench.wants("SftpPut")) {
        Work clear = bench.shell("rm -f remote/*");
        bench.compare(
            "SftpPut",
            bench
                .millrace(job.formatted("SftpPut", name, "."), "")
                .before(clear)
                .check(bench.shell("cmp " + name + " remote/" + name)),
            new Contender("sftp", bench.shell(peer.formatted("put " + name))).before(clear));
      }
      if (bench.wants("SftpGet")) {
        Work clear = bench.shell("rm -rf fetched && mkdir fetched && cp " + name + " remote");
        bench.compare(
            "SftpGet",
            bench
                .millrace(job.formatted("SftpGet", name, "fetched"), "")
                .before(clear)
                .check(bench.shell("cmp " + name + " fetched/" + name)),
            new Contender("sftp", bench.shell(peer.formatted("get " + name + " fetched")))
                .before(clear));
      }
    }
  }

  private static void mail(Bench bench) throws Exception {
    long count = bench.rows(100);
    Wiser server = Wiser.create(SMTPServer.port(0).bindAddress(LOOPBACK).hostName("localhost"));
    server.start();
    int port = server.getServer().getPortAllocated();
    String job =
        """
        components:
          loop: {type: Loop, end: %d}
          send: {type: SendMail, forEach: loop, server: {host: 127.0.0.1, port: %d, security: none},
            sender: etl@example.org, to: sales@example.org, subject: Sales, message: They rose.}
        """;
    Files.writeString(bench.path("letter.txt"), "Subject: Sales\r\n\r\nThey rose.\r\n");
    Work check =
        () -> {
          if (server.getMessages().size() != count) {
            throw new IllegalStateException(server.getMessages().size() + " letters arrived");
          }
        };
    String send =
        "curl -qsS --noproxy 127.0.0.1 --mail-from etl@example.org --mail-rcpt sales@example.org -T letter.txt smtp://127.0.0.1:";
    bench.compare(
        "SendMail",
        bench
            .millrace(job.formatted(count, port), "")
            .before(server.getMessages()::clear)
            .check(check),
        new Contender(
            "curl", bench.shell("for n in $(seq %d); do %s%d; done".formatted(count, send, port))));
    server.stop();
  }
}
