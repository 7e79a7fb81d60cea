package io.millrace.support.delimited.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.api.data.Column;
import io.millrace.api.data.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaGuessTest {
  private static final ReadOptions DEFAULTS = new Read.With().options();

  private static SchemaGuess guess(String... texts) throws IOException {
    List<TextInput> inputs = new ArrayList<>();
    for (String text : texts) {
      inputs.add(TextInput.of("in" + inputs.size(), text.getBytes(UTF_8)));
    }
    return SchemaGuess.of(inputs, DEFAULTS, Long.MAX_VALUE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      1&-20&&0                          | long          |
      7&007                             | string        |
      +49&1                             | string        |
      1e3                               | string        |
      12345678901234567890              | string        |
      20260131                          | long          |
      0.10&12.50                        | decimal(18,2) |
      0.1&12.50&3                       | decimal       |
      0,10                              | decimal(18,2) |
      1,250                             | string        |
      0.10&0,20                         | string        |
      true&FALSE                        | boolean       |
      NO&Y                              | string        |
      2026-01-31                        | date          |
      2026-01-31&2026-01-31 10:00:00    | timestamp     |
      2026-01-31T10:00:00Z              | instant       |
      10:30:00                          | time          |
      03/04/2026&25/04/2026             | date          | d/M/yyyy
      1/31/2026 9:05                    | timestamp     | M/d/yyyy H:mm
      03/04/2026                        | string        |
      1/31/85                           | string        |
      &                                 | string        |
      """)
  void aTypeIsGivenOnlyWhereItChangesNothing(String values, String type, String pattern)
      throws IOException {
    Column column = guess("id;v\n1;" + values.replace("&", "\n1;") + "\n").schema().column(1);

    assertThat(column.type()).hasToString(type);
    assertThat(column.pattern()).isEqualTo(pattern);
  }

  @Test
  void titlesArePassedOverAndSaidSo() throws IOException {
    for (String title : List.of("Sales, 2026\n\n", "Sales;;\n;;\n", "sep=;\n")) {
      SchemaGuess guess = guess(title + "id;Item Name;price\n1;Nut, hex;0,10\n");

      assertThat(guess.schema()).hasToString("{id: long, Item Name: string, price: decimal(18,2)}");
      assertThat(guess.decimalComma()).isTrue();
      assertThat(guess.notes()).singleElement().asString().contains("title");
    }
  }

  @Test
  void blankAndRepeatedNamesKeepTheirOwnValues() throws IOException {
    String text = "a,,a,A\n1,2,3,4\n";
    Schema schema = guess(text).schema();

    assertThat(schema.names()).containsExactly("a", "column2", "a_3", "A");
    assertThat(Read.of(schema, text.getBytes(UTF_8), with -> {}).text()).isEqualTo("1|2|3|4");
  }

  @Test
  void allFilesCountAndMustHaveTheSameColumns() throws IOException {
    assertThat(guess("a,b\n1,2\n", "", "b,a\nx,3\n").schema()).hasToString("{a: long, b: string}");
    assertThatThrownBy(() -> guess("a,b\n1,2\n", "a,b,c\n1,2,3\n"))
        .hasMessageStartingWith("in0 has 2 columns and in1 has 3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      id,name&1,Ram              | true
      1,Ram,31&2,Joel,41         | false
      1,Ram,Pune&2,Joel,Oslo     | false
      id,name,2026&1,Ram,5       | true
      """)
  void aFirstLineLikeTheRowsIsNoHeader(String lines, boolean header) throws IOException {
    TextInput input = TextInput.of("in", lines.replace('&', '\n').getBytes(UTF_8));
    assertThat(SchemaGuess.hasHeader(input, DEFAULTS)).isEqualTo(header);
  }
}
