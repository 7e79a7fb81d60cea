package io.millrace.components.core.text;

import static io.millrace.components.core.Steps.lines;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.components.core.Steps;
import io.millrace.testkit.Result;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextComponentsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "search: é, with: '$1\\' | caf$1\\_caf$1\\s CAFÉ caf$1\\ \"\"",
        "search: café, with: x, ignoreCase: true | x_xs x x \"\"",
        "search: caf, with: x, match: word | café_cafés CAFÉ café \"\"",
        "search: café, with: x, match: value | café_cafés CAFÉ x \"\"",
        "search: '', with: none, match: value | café_cafés CAFÉ café none",
        "search: '(c)(a)', with: $2$1, match: regex | acfé_acfés CAFÉ acfé \"\""
      })
  void replaces(String rule, String expected) {
    Result result =
        new Steps(folder)
            .run(
                "s: string",
                "[null], [café_cafés], [CAFÉ], [café], ['']",
                "type: Replace, rules: [{" + rule + "}]");

    assertThat(lines(result.succeeds())).isEqualTo("s  " + expected);
  }

  @Test
  void replaceRejectsAResultThatIsTooLong() {
    Result result =
        new Steps(folder)
            .run(
                "s: string(3)",
                "[a], [aa]",
                "type: Replace, rules: [{search: a, with: bb}, {search: b, with: é}]");

    assertThat(lines(result.exits(3))).isEqualTo("s éé");
    assertThat(result.rejects("step"))
        .singleElement()
        .extracting(row -> row.get("s"))
        .isEqualTo("aa");
  }

  @Test
  void replaceFindsBadRulesBeforeItRuns() {
    new Steps(folder)
        .run(
            "s: string",
            "",
            "type: Replace, rules: [{search: '(', match: regex}, {search: a, with: $1, match: regex}, {search: ''}]")
        .exits(2)
        .says("Unclosed group", "No group 1", "search is empty");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "trim: true | 1,a 1,\"\" 1,a 1,\"\" 2, 3,\"\"",
        "trim: true, emptyItems: drop | 1,a 1,a 2, 3,",
        "trim: true, emptyItems: dropTrailing, distinct: true | 1,a 1,\"\" 2, 3,"
      })
  void normalizeLosesNoRow(String settings, String expected) {
    Result result =
        new Steps(folder)
            .run(
                "n: int key, s: string",
                "[1, 'a→→→→ a →→'], [2, null], [3, '']",
                "type: Normalize, column: s, separator: →→, " + settings);

    assertThat(lines(result.succeeds())).isEqualTo("n,s " + expected);
  }

  @Test
  void normalizeTakesListsLongerThanABatch() {
    String list = IntStream.range(0, 20_000).mapToObj(Integer::toString).collect(joining(";"));
    Result result =
        new Steps(folder)
            .run("s: string", "[" + list + "], [last]", "type: Normalize, column: s, separator: ;");

    assertThat(lines(result.succeeds())).isEqualTo("s " + list.replace(';', ' ') + " last");
  }
}
