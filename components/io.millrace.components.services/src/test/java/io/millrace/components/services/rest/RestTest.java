package io.millrace.components.services.rest;

import static io.millrace.components.services.rest.Service.ok;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.components.services.Examples;
import io.millrace.components.services.rest.Service.Reply;
import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RestTest {
  private static final String IDS = "records: items, schema: {id: int}";

  @TempDir Path folder;
  @AutoClose private final Service service = new Service();

  RestTest() throws IOException {}

  private Workspace workspace() {
    return new Workspace(folder).env("URL", service.url() + "/v1").env("SECRET", "s3cret value");
  }

  private Result read(String api, String settings) {
    return workspace()
        .run(
            """
        components:
          in: {type: RestClient, api: {url: '${env:URL}'%s}, path: things, %s}
          show: {type: LogRow, from: in, format: csv}
        """
                .formatted(api, settings));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "link | ?q=a%26b | ?p=2",
        "{by: url, next: meta.url} | ?q=a%26b | ?from=x",
        "{by: cursor, next: meta.cursor, parameter: after} | ?q=a%26b | ?q=a%26b&after=x%20y",
        "page | ?q=a%26b&page=1 | ?q=a%26b&page=2",
        "offset | ?q=a%26b&offset=0 | ?q=a%26b&offset=2"
      })
  void followsEveryKindOfPaging(String paging, String first, String second) {
    service.reply(
        ok(
            "{'items': [{'id': 1}, {'id': '2'}], 'meta': {'url': 'things?from=x', 'cursor': 'x y'}}",
            "Link",
            "<?p=9>; rel=last, <?p=2>; rel=\"next\""),
        ok("{'items': [{'id': 3}], 'meta': {'url': null}}"),
        ok("{'items': []}"));

    assertThat(read("", IDS + ", query: {q: a&b}, paging: " + paging).succeeds().out())
        .isEqualTo("id\n1\n2\n3\n");
    assertThat(service.lines()).startsWith("GET /v1/things" + first, "GET /v1/things" + second);
  }

  @Test
  void pagesAreNeitherMissedNorRepeatedInSilence() {
    Reply page = ok("{'items': [{'id': 1}]}", "Link", "</v1/things>; rel=next");
    service.reply(page, page, page, page, page);

    read("", IDS).exits(1).says("only the first page");
    read("", IDS + ", paging: link").exits(1).says("given already");
    read("", IDS + ", paging: page").exits(1).says("ignores the parameter 'page'");
    read("", "records: item").exits(1).says("no field 'item'", "items");
  }

  @Test
  void aRecordThatDoesNotFitIsRejectedWhole() {
    service.reply(
        ok("[{'ID': 9007199254740993, 'at': {'town': 'Köln'}, 'price': 0.10}, {'id': 1.5}, 7]"));

    Result result =
        read(
                "",
                "schema: {id: long, town: {type: string, source: at.town}, price: decimal, tpyo: int}")
            .exits(3);

    assertThat(result.says("no record had a value for tpyo").out())
        .isEqualTo("id,town,price,tpyo\n9007199254740993,Köln,0.10,\n");
    assertThat(result.rejects("in"))
        .extracting(row -> row.get("errorRecord"))
        .containsExactly("{\"id\":1.5}", "7");
  }

  @Test
  void waitsAsLongAsTheServerAsks() {
    service.reply(
        new Reply(429, "", "Retry-After", "1"),
        new Reply(502, "", "Retry-After", "Thu, 1 Jan 2015 00:00:00 GMT"),
        ok("{'items': []}"),
        new Reply(503, "", "Retry-After", "9999"));

    read("", IDS).succeeds().says("status 429; trying again in 1.0 s");
    read("", IDS).exits(1).says("9999 s", "maxWait");

    assertThat(service.calls.get(1).nanos() - service.calls.get(0).nanos())
        .isGreaterThanOrEqualTo(1_000_000_000L);
  }

  @Test
  void aPostThatMayHaveArrivedIsNotSentAgain() {
    service.reply(Service.SILENCE, new Reply(500, "oh"));

    read(", timeout: 1", "method: post, body: x").exits(1).says("timeout of 1 s", "may have acted");
    read("", "method: post, body: x").exits(1).says("status 500: oh");

    assertThat(service.calls).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        ", token: '${env:SECRET}' | Authorization | Bearer s3cret value",
        ", token: '${env:SECRET}', tokenHeader: X-Key | X-Key | s3cret value",
        ", user: ann, password: '${env:SECRET}' | Authorization | Basic YW5uOnMzY3JldCB2YWx1ZQ=="
      })
  void theLoginReachesOnlyItsOwnServerAndNoMessage(String login, String header, String value)
      throws IOException {
    try (Service other = new Service()) {
      service.reply(new Reply(302, "", "Location", other.url() + "/moved"));
      other.reply(new Reply(403, "who is " + value));

      Result result = read(login, IDS).exits(1).says("status 403");

      assertThat(service.calls.get(0).headers().getFirst(header)).isEqualTo(value);
      assertThat(other.calls.get(0).headers().getFirst(header)).isNull();
      assertThat(result.err()).doesNotContain("s3cret", "YW5u");
    }
  }

  @Test
  void anExpiredTokenIsReplaced() {
    service.reply(
        ok("{'access_token': 'one'}"),
        ok("{'items': [{'id': 1}]}"),
        new Reply(401, ""),
        ok("{'access_token': 'two'}"),
        ok("{'items': []}"));

    read(
            ", user: app, password: '${env:SECRET}', tokenUrl: /token, scope: a b",
            IDS + ", paging: page")
        .succeeds();

    assertThat(service.calls.get(0).body()).isEqualTo("grant_type=client_credentials&scope=a%20b");
    assertThat(service.calls.get(4).headers().getFirst("Authorization")).isEqualTo("Bearer two");
  }

  @Test
  void aRowsValuesStayValuesAndAFailedCallRejectsItsRow() {
    String job =
        """
        components:
          in: {type: FixedFlowInput, schema: {id: string, data: document}, rows: [['a/b?c', '{"n": 1}'], ['..', null], [x, null]]}
          call: {type: RestRow, from: in, api: {url: '${env:URL}'}, method: put, path: 'things/{id}', body: data}
          show: {type: LogRow, from: call, format: json}
        """;
    service.reply(new Reply(201, "made"), new Reply(404, ""));

    workspace().run(job, "--dry-run").exits(1).says("sends no PUT");
    Result result = workspace().run(job).exits(3);

    assertThat(service.lines()).containsExactly("PUT /v1/things/a%2Fb%3Fc", "PUT /v1/things/x");
    assertThat(service.calls.get(0).body()).isEqualTo("{\"n\":1}");
    assertThat(result.printedRows())
        .singleElement()
        .extracting(row -> row.get("response"))
        .isEqualTo("made");
    assertThat(result.rejects("call"))
        .extracting(row -> row.get("errorCode"))
        .containsExactly("INVALID_VALUE", "HTTP_404");
  }

  @ParameterizedTest
  @ValueSource(strings = {"RestClient", "RestRow"})
  void theReferencesExampleRuns(String type) throws IOException {
    service.reply(ok("{'data': [{'id': 1, 'address': {'city': 'Oslo'}}]}"));

    assertThat(
            workspace()
                .env("SHOP_TOKEN", "token")
                .run(Examples.of(type), "--set", "shop=" + service.url())
                .succeeds()
                .out())
        .contains("Oslo");
  }

  @Test
  void anEnvelopeIsNotTakenForARecord() {
    service.reply(ok("{'items': [{'id': 1}, {'id': 2}]}"), ok("{'id': null, 'tags': [{'a': 1}]}"));

    read("", "schema: {id: int}").exits(1).says("records: items");
    assertThat(read("", "schema: {id: int}").succeeds().rows("in")).isEqualTo(1);
  }

  @Test
  void aMisspeltFieldForTheNextPageLosesNoPage() {
    service.reply(ok("{'items': [{'id': 1}], 'meta': {'next_cursor': 'x'}}"));

    read("", IDS + ", paging: {by: cursor, next: meta.next_cusror}")
        .exits(1)
        .says("no field 'meta.next_cusror'", "next_cursor");
  }
}
