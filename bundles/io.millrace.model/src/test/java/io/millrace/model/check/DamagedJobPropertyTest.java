package io.millrace.model.check;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.model.Fakes;
import io.millrace.model.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The studio checks a job after every keystroke, so no text may make the checker throw. */
class DamagedJobPropertyTest {
  private static final String JOB =
      """
      job: all
      timeZone: ${zone}
      context: {zone: UTC, n: {type: int, default: 2}, key: {type: secret}}
      contexts: {prod: {n: 3}}
      components:
        a:
          type: Rows
          schema: {id: int key, day: {type: date, pattern: d/M/y}, sum: decimal(9,2)}
          rows: [[1, ~, "${n}"]]
          repeat: ${n}
        b: {type: Table, connection: {url: "jdbc:h2:x", password: "${key}"}, schema: &s {id: int}}
        c:
          type: Map
          from: a
          lookups: {b: {keys: {id: row.id}}}
          columns:
            id: b.id
            next:
              type: long
              value: |
                row["id"] + context.n
        d: {type: Sum, from: c, groupBy: [id]}
        e: {type: Store, from: [d], actionOnTable: create}
        f: {type: Say, forEach: d, when: 'globals.d.id > 0', message: "${e.NB_LINE}"}
        g: {type: Rows, schema: *s, after: f, onError: [f], active: true}
      notes: [{text: hi, at: [1, 2]}]
      layout: {a: [1, 2]}
      """;

  private static final List<String> TYPED =
      List.of(
          "", "", "", "a", "c", "d", "f", "false", "null", "-", ":", ",", ".", " ", "\n", "\t",
          "\r", "\"", "''", "{", "}", "[]", "{}", "(", ")", "${", "&s ", "*s", "!", "|", "#", "? ",
          "\\", "\\U", "😀", "\u0000", "%");

  private final Checker checker = new Checker(Fakes.CATALOGUE);

  @Property(tries = 1500, seed = "3")
  void anyTextGivesAPlanOrProblemsWithinIt(@ForAll long seed) {
    Random random = new Random(seed);
    List<String> tokens =
        new ArrayList<>(
            Pattern.compile("\\w+|\\W").matcher(JOB).results().map(MatchResult::group).toList());
    for (int left = random.nextInt(4); left > 0; left--) {
      tokens.set(random.nextInt(tokens.size()), TYPED.get(random.nextInt(TYPED.size())));
    }
    String text =
        String.join(
            "", random.nextInt(9) > 0 ? tokens : tokens.subList(0, random.nextInt(tokens.size())));

    CheckedJob checked = checker.check(Path.of("target/damaged.job.yaml"), text);

    assertThat(checked.plan() == null).as(text).isEqualTo(!checked.problems().isEmpty());
    assertThat(checked.plan() == null && text.equals(JOB)).isFalse();
    for (Problem problem : checked.problems()) {
      assertThat((long) problem.position().line()).as(text).isBetween(1L, text.lines().count() + 1);
      assertThat(problem.message()).as(text).doesNotContain("Exception");
    }
  }
}
