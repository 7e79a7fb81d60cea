package io.millrace.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.millrace.testkit.Engines;
import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.subethamail.smtp.server.SMTPServer;

/** Runs a copy of each example that needs no cluster, twice, as a reader of the README would. */
class ExamplesTest {
  private static final Path EXAMPLES = Path.of("../../examples").toAbsolutePath().normalize();

  @TempDir private Path folder;

  private Result runTwice(String example, String job, String... options) throws IOException {
    Workspace workspace = new Workspace(folder).copy(EXAMPLES.resolve(example));
    String[] all =
        Stream.concat(Stream.of("--now", "2026-12-01"), Stream.of(options)).toArray(String[]::new);
    workspace.runFile(job, all).succeeds();
    return workspace.runFile(job, all).succeeds();
  }

  @Test
  void starSchema() throws IOException {
    assertThat(runTwice("star-schema", "star").out())
        .containsSubsequence("Abuja", "149.00", "Lagos", "50.00", "Sevilla", "125.00");
    assertThat(folder.resolve("out/unknown-sales.csv"))
        .content(UTF_8)
        .hasLineCount(2)
        .contains("Z-99");
  }

  @Test
  void restToOjai() throws IOException {
    HttpServer shop = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    shop.createContext(
        "/",
        call -> {
          try (call) {
            call.sendResponseHeaders(200, 0);
            Files.copy(
                folder.resolve("pages" + call.getRequestURI().getPath()), call.getResponseBody());
          }
        });
    shop.start();
    try {
      assertThat(
              runTwice(
                      "rest-to-ojai",
                      "customers",
                      "--set",
                      "shop=http://127.0.0.1:" + shop.getAddress().getPort())
                  .out())
          .hasLineCount(3)
          .contains("\"home\":{\"city\":\"Cork\",\"country\":\"IE\"}");
      Engines.agree(
          new Workspace(folder),
          "customers",
          "--set=shop=http://127.0.0.1:" + shop.getAddress().getPort());
    } finally {
      shop.stop(0);
    }
  }

  /** The tests on Spark compare the other examples; OJAI cannot share their class path. */
  @ParameterizedTest
  @CsvSource({
    "examples/candidates, candidates",
    "docs/components/examples, OjaiInput",
    "docs/components/examples, OjaiOutput"
  })
  void anExampleWithOjaiGivesTheSameOnBothEngines(String example, String job) throws IOException {
    Engines.agree(new Workspace(folder).copy(EXAMPLES.resolveSibling(example)), job).succeeds();
  }

  @Test
  void dailyFiles() throws IOException {
    List<String> mails = new CopyOnWriteArrayList<>();
    SMTPServer relay =
        SMTPServer.port(0)
            .bindAddress(InetAddress.getLoopbackAddress())
            .hostName("localhost")
            .messageHandler((context, from, to, data) -> mails.add(new String(data, UTF_8)))
            .build();
    relay.start();
    try {
      runTwice(
          "daily-files",
          "daily",
          "--set",
          "mailTo=ops@example.org",
          "--set",
          "mailPort=" + relay.getPortAllocated());
    } finally {
      relay.stop();
    }
    assertThat(folder.resolve("out/summary.csv"))
        .hasContent(
            "file,loaded,rejected\nreadings-2026-11-29.csv,2,0\nreadings-2026-11-30.csv,1,2\n");
    assertThat(folder.resolve("out/rejects/readings-2026-11-30.csv"))
        .content(UTF_8)
        .contains("n/a", "M-00003");
    assertThat(folder.resolve("out/archive/readings-2026-11-30.csv.gz")).exists();
    assertThat(folder.resolve("out/inbox")).isEmptyDirectory();
    assertThat(mails)
        .hasSize(2)
        .allMatch(mail -> mail.contains("2026-12-01: 2 files") && mail.contains("summary.csv"));
  }

  @Test
  void candidates() throws IOException {
    assertThat(runTwice("candidates", "candidates").out())
        .hasLineCount(4)
        .contains("\"lastname\":\"Núñez\"");
  }

  @Test
  void loadTable() throws IOException {
    Result result = runTwice("load-table", "load-employees");
    assertThat(result.rows("table")).isEqualTo(4);
    assertThat(result.out()).contains("Okafor; Ada", "2021-10-01", "3875.50");
    assertThat(folder.resolve("out/bad-employees.csv")).content(UTF_8).contains("30.02.2025");
  }

  @Test
  void revenueReport() throws IOException {
    runTwice("revenue-report", "revenue");
    assertThat(folder.resolve("out/revenue-2026-12-01.csv"))
        .hasContent("country,orders,revenue\nFR,1,360.00\nDE,2,93.65\nNO,2,50.00\n");
    assertThat(folder.resolve("out/unknown-customers.csv"))
        .content(UTF_8)
        .hasLineCount(2)
        .contains("1005,9");
  }
}
