package io.millrace.model.yaml;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.model.Position;
import io.millrace.model.Problem;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class YamlFileTest {
  @TempDir Path folder;

  private static YamlFile parse(String text) {
    return YamlFile.parse(Path.of("f"), text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '§',
      textBlock =
          """
          a: {url: ${url}} => 1:10: inside {...} or [...], a value with a macro must be put in quotes
          a: [1, ${x}] => 1:8: inside {...} or [...], a value with a macro must be put in quotes
          a: !row.done => 1:4: a value that starts with '!' must be put in single quotes
          a: !"x".equals(row.b) => 1:4: a value that starts with '!' must be put in single quotes
          a: *.csv => 1:4: a value that starts with '*' must be put in single quotes
          a: &secret => 1:4: a value that starts with '&' must be put in single quotes
          a: @{dateformat("y")}@ => 1:4: a value that starts with '@' must be put in single quotes
          a: |⏎b: 1 => 1:4: a value that starts with '|' must be put in single quotes
          a: ,⏎b: 1 => 1:4: a value that starts with ',' must be put in single quotes
          a: -⏎b: 1 => 1:4: a value that starts with '-' must be put in single quotes
          a: row.x ? 1 : 2 => 1:14: a value that holds ': ' must be put in single quotes
          a: "x" + row.b => 1:8: more follows the closing quote; put the whole value in single quotes
          a: "C:\\data" => 1:8: in double quotes a backslash starts an escape
          a: 'open⏎b: 1 => 1:4: this quote is never closed
          a:⏎⇥b: 1 => 2:1: a tab cannot indent YAML; use spaces
          a:⏎    b: 1⏎  c: 2 => 3:3: this line's indentation matches no key or list item above it
          a: 1⏎  b: 2 => 2:4: this key is indented further than the one above
          a: 1⏎b:2⏎c: 3 => 2:1: this line needs a key, followed by a colon and a space
          a: [1, 2⏎b: 3 => 2:2: expected ',' or the ']' that closes the bracket on line 1
          a: 1⏎b: 2⏎a: 3 => 3:1: the key 'a' is repeated; it is on line 1 already
          a: &x {b: 1}⏎c:⏎  <<: *x => 3:3: YAML 1.2 has no merge key
          a: 1⏎---⏎b: 2 => 3:1: a second document starts here
          a: 1⏎<<<<<<< ours⏎b: 1⏎=======⏎b: 2⏎>>>>>>> theirs => 2:1: a merge conflict is not resolved
          a: &x [*x] => 1:8: a value that starts with '*'
          """)
  void aSyntaxErrorSaysWhatToDo(String text, String expected) {
    List<Problem> problems = parse(text.replace('⏎', '\n').replace('⇥', '\t') + "\n").problems();

    assertThat(problems).singleElement().asString().startsWith("f:" + expected);
  }

  @Test
  void onlyPlainNullTildeAndNothingAreNull() {
    assertThat(parse("[null, ~, NULL, Null, 'null', '', No, 0x1F]").root().toData())
        .isEqualTo(Arrays.asList(null, null, "NULL", "Null", "null", "", "No", "0x1F"));
  }

  @Test
  void aCommaInParenthesesStaysInItsValueInBracesButNotInARow() {
    assertThat(parse("{a: decimal(10, 2) key, b: max(x,min(y,z)), c: [d(, e)]}").root().toData())
        .isEqualTo(
            Map.of("a", "decimal(10, 2) key", "b", "max(x,min(y,z))", "c", List.of("d(", "e)")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "😀: a  X b",
        "k: 'it''s 😀 ''X'",
        "k: \"\\t\\u00e9\\\" \\U0001F600\\x20\\\n   \\ X\"",
        "k: &name one\n\n  two X",
        "k: >- # note\r\n  one\r\n\r\n    two\r\n  X\r\n",
        "\uFEFFk: X"
      })
  void anOffsetInAValueLeadsToItsPlaceInTheFile(String text) {
    Scalar value = (Scalar) ((Mapping) parse(text).root()).pairs().iterator().next().value();

    Position position = value.positionOf(value.text().indexOf('X'));

    String line = text.replace("\uFEFF", "").lines().toList().get(position.line() - 1);
    assertThat(line.codePoints().toArray()[position.column() - 1]).isEqualTo('X');
  }

  @Test
  void inputPastALimitIsRefused() {
    StringBuilder aliases = new StringBuilder("a0: &a0 [x, x]\n");
    for (int level = 1; level < 30; level++) {
      aliases.append("a%1$d: &a%1$d [*a%2$d, *a%2$d]\n".formatted(level, level - 1));
    }

    assertThat(parse(aliases.toString()).problems())
        .singleElement()
        .asString()
        .contains("aliases stand for more than");
    assertThat(parse("[".repeat(100_000)).problems())
        .singleElement()
        .asString()
        .contains("nest 64 deep at most");
    assertThat(parse("#".repeat(YamlFile.MAX_SIZE + 1)).problems())
        .singleElement()
        .asString()
        .contains("larger than 16 MB");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aByteOrderMarkNamesTheEncoding(String encoding) throws IOException {
    Path file =
        Files.writeString(folder.resolve("f"), "\uFEFFa: Núñez\r\n", Charset.forName(encoding));

    assertThat(YamlFile.read(file).root().toData()).isEqualTo(Map.of("a", "Núñez"));
  }

  @Test
  void anotherEncodingIsRefusedAtItsFirstLetter() throws IOException {
    Path file = Files.writeString(folder.resolve("f"), "a: 1\nb: Núñez\n", ISO_8859_1);

    assertThat(YamlFile.read(file).problems())
        .singleElement()
        .hasToString(file + ":2:5: this is not UTF-8; save the file with the encoding UTF-8");
  }
}
