package io.millrace.components.formats.json;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.components.formats.FormatTest;
import io.millrace.testkit.Result;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A loop over a range that holds all records keeps the same document from the short cut. */
class FlatArrayTest extends FormatTest {
  private static final String COLUMNS = "schema: {id: int, text: string}";

  private static String document(String space, String odd) {
    StringJoiner items = new StringJoiner("," + space, " [" + space, space + "]");
    for (int id = 0; id < 6000; id++) {
      String value = id % 1000 == 7 ? "\"x\"" : "" + id;
      items.add(
          id == 5000
              ? odd
              : "{"
                  + space
                  + "\"id\" : "
                  + value
                  + ","
                  + space
                  + "\"text\":\"é\\\\"
                  + "ж".repeat(id % 90)
                  + "\"}");
    }
    return items.toString();
  }

  static Stream<Arguments> documents() {
    return Stream.of(
        Arguments.of("", "{\"id\":1}", 3),
        Arguments.of("\r\n\t", "{\"id\":1,\"text\":[2]}", 3),
        Arguments.of("\n  ", "{\"id\":null,\"id\":2}", 3),
        Arguments.of("", "{\"id\":1,}", 1),
        Arguments.of("\n  ", "{\"id\":1}]}", 1));
  }

  @ParameterizedTest
  @MethodSource("documents")
  void theShortCutGivesTheSameRowsRejectsAndPlaces(String space, String odd, int exitCode) {
    workspace.write("in.json", document(space, odd));

    assertThat(outcome("", exitCode))
        .isNotEmpty()
        .isEqualTo(outcome("loop: '$[0:9999]', ", exitCode));
  }

  private List<Object> outcome(String loop, int exitCode) {
    Result result = read("type: FileInputJson, path: in.json, " + loop + COLUMNS).exits(exitCode);
    return exitCode == 1
        ? result
            .err()
            .lines()
            .filter(line -> line.contains("in.json:"))
            .<Object>map(line -> line.substring(line.indexOf("in.json:")))
            .limit(1)
            .toList()
        : List.of(rows(result), rejects(result), result.rejects("in").get(0).get("errorRecord"));
  }
}
