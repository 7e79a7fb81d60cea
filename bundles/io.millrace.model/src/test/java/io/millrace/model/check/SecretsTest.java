package io.millrace.model.check;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.model.plan.Plan;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest extends CheckFixture {
  private static List<String> secrets(Plan plan) {
    return plan.secrets().stream()
        .map(
            secret ->
                secret.position().line() + " " + secret.what() + " " + secret.value().reveal())
        .toList();
  }

  @Test
  void everyWayToSpellOutASecretIsRecorded() {
    Plan plan =
        plan(
            check(
                """
                context:
                  key: {type: secret, default: one}
                  plain: two
                  url: jdbc:postgresql://db/x?ssl=true&password=three
                contexts: {prod: {key: four}}
                components:
                  a: {type: Table, connection: {url: "${url}", password: "${plain}"}}
                  b: {type: Table, connection: {url: "jdbc:mysql://me:five@db/x", password: six}}
                  c:
                    type: Table
                    connection:
                      url: jdbc:oracle:thin:me/seven@db:1521/x
                      properties: {trustStorePassword: eight, user: me, Authorization: Bearer nine, Proxy-Authorization: "Bearer "}
                """));

    assertThat(secrets(plan))
        .containsExactlyInAnyOrder(
            "2 context.key one",
            "7 a.connection.password two",
            "4 context.url three",
            "5 context.key four",
            "8 b.connection.url five",
            "8 b.connection.password six",
            "12 c.connection.url seven",
            "13 c.connection.properties.trustStorePassword eight",
            "13 c.connection.properties.Authorization nine");
  }

  @Test
  void whatOnlyARunKnowsIsNoLiteral() {
    Plan plan =
        plan(
            check(
                """
                context:
                  key: {type: secret, default: "${file:key.txt}"}
                  given: {type: secret}
                components:
                  a: {type: Table, connection: {url: "jdbc:x://me:${key}@db", password: "${given}"}}
                  b: {type: Table, connection: {url: "jdbc:x://db:1433;user=me@corp", password: ""}}
                  c:
                    type: Table
                    connection:
                      url: jdbc:h2:x;PASSWORD=${env:P}
                      properties: {token: "Bearer ${env:T}", passwordCharacterEncoding: UTF-8}
                """));

    assertThat(plan.secrets()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "connection: {url: 'http://me:hunter2@db'}",
        "connection: 'jdbc:x://db?password=hunter2'",
        "connection: {url: x, password: a,hunter2}",
        "connection: {url: x, password:hunter2}",
        "connection: {url: x, password: '${hunter2:}'}",
        "connection: {url: x, password: 'a${hunter2}b'}",
        "connection: {url: x, password: *hunter2}",
        "connection: {url: x, password: !hunter2 }",
        "connection: {url: x, password: {hunter2}}",
        "connection: {url: x, properties: {pwd: a,hunter2}}",
        "connection: {url: x}, maxRejects: '${key}', query: 'select ${key}'",
        "connection: {url: '${key}'}, dieOnError: hunter2"
      })
  void noMessageShowsOne(String settings) {
    CheckedJob checked =
        check(
            (settings.contains("${key}")
                    ? "context: {key: {type: secret, default: hunter2}}\n"
                    : "")
                + "components: {a: {type: Table, "
                + settings
                + "}}");

    assertThat(messages(checked.problems())).isNotEmpty().doesNotContain("hunter2");
  }
}
