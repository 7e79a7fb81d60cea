package io.millrace.migrate.sqoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.migrate.Untranslatable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CallTest {
  private static Call parse(List<String> words) {
    return Call.parse(words, note -> {});
  }

  private static Call parse(String line) {
    return parse(List.of(line.split(" ")));
  }

  @Provide
  Arbitrary<String> values() {
    return Arbitraries.strings().withChars("am-=\"'\\ ,$#{\né").ofMaxLength(6);
  }

  @Provide
  Arbitrary<Call> calls() {
    return Arbitraries.of(Tool.class)
        .flatMap(
            tool ->
                Combinators.combine(
                        Arbitraries.maps(Arbitraries.of(Flag.of(tool)), values()).ofMaxSize(5),
                        Arbitraries.maps(Arbitraries.of("a.b", "c"), values()).ofMaxSize(2))
                    .as(
                        (flags, properties) -> {
                          Map<Flag, String> fitting = new LinkedHashMap<>(flags);
                          fitting.replaceAll(
                              (flag, value) -> flag.argument().isEmpty() ? "" : value);
                          return new Call(tool, fitting, properties, List.of());
                        }));
  }

  @Property(seed = "1", tries = 500)
  void aCallIsReadBackFromItsWords(@ForAll("calls") Call call) {
    assertThat(parse(call.words())).isEqualTo(call);
  }

  @Property(seed = "2", tries = 500)
  void orderHyphensAndEqualsSignsMakeNoDifference(@ForAll("calls") Call call, @ForAll long seed) {
    Random random = new Random(seed);
    List<String> flags = new ArrayList<>(call.words().subList(1, call.words().size()));
    Collections.shuffle(flags, random);
    List<String> words = new ArrayList<>(List.of(call.tool().toString()));
    for (String word : flags) {
      String spelt = random.nextBoolean() ? word.replaceFirst("^--", "-") : word;
      if (word.startsWith("-D")) {
        words.addAll(random.nextBoolean() ? List.of(word) : List.of("-D", word.substring(2)));
      } else {
        words.addAll(
            List.of(spelt.split("=", random.nextBoolean() && !word.contains("=--") ? 2 : 1)));
      }
    }

    assertThat(parse(words)).isEqualTo(call);
  }

  @Provide
  Arbitrary<List<String>> jumbles() {
    return Arbitraries.oneOf(
            values(),
            Arbitraries.of(Flag.class).map(Flag::toString),
            Arbitraries.of("--", "-D", "-m", "-m3", "--verbose", "--outdir", "--hive-table"))
        .list()
        .ofMaxSize(6);
  }

  @Property(seed = "3", tries = 1000)
  void anyWordsGiveACallOrAMessageWithoutThePassword(@ForAll("jumbles") List<String> jumble) {
    List<String> words = new ArrayList<>(List.of("import", "--password", "hunter2"));
    words.addAll(jumble);
    try {
      assertThat(parse(words).get(Flag.PASSWORD)).isEqualTo("hunter2");
    } catch (Untranslatable e) {
      assertThat(e.getMessage()).isNotBlank().doesNotContain("hunter2");
    }
  }

  @Property(seed = "4", tries = 500)
  void anOptionsFileGivesItsQuotedLinesBack(@ForAll("jumbles") List<String> jumble) {
    List<String> words = jumble.stream().filter(word -> !word.contains("\n")).toList();
    String text =
        words.stream()
            .map(word -> "  '" + word + "' \r\n\n# remark\n")
            .collect(Collectors.joining());

    assertThat(OptionsFile.parse(text)).isEqualTo(words);
  }

  @Test
  void anOptionsFileContinuesLinesAndNamesItsMistakes() {
    assertThat(OptionsFile.parse("--query\nSELECT 1 \\\n  WHERE a = 'b'\n"))
        .containsExactly("--query", "SELECT 1 WHERE a = 'b'");
    assertThatThrownBy(() -> OptionsFile.parse("import\n--table t")).hasMessageContaining("line 2");
    assertThatThrownBy(() -> OptionsFile.parse("'open")).hasMessageContaining("not closed");
    assertThatThrownBy(() -> OptionsFile.parse("a \\")).hasMessageContaining("none follows");
  }

  @Test
  void takesShortFlagsIdleFlagsAndTheConnectorsSchema() {
    assertThat(parse("import --m 2 -e q -z -P --direct --outdir /tmp -m5 -- --schema s").words())
        .containsExactly(
            "import", "--num-mappers=2", "--query=q", "--compress", "-P", "--schema=s");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "import --table --append | --table needs a value",
        "import --password two words | a word after --password",
        "import --append=no | takes no value",
        "import -- --table-hints x | --table-hints is not supported",
        "export --call p | --call is not supported",
        "codegen | 'codegen' is not supported"
      })
  void refusesByName(String line, String message) {
    assertThatThrownBy(() -> parse(line)).hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc:sqlserver://h;username=u;password=s3${c}ret;database=d",
        "jdbc:mysql://h/d?user=u&password=s3${c}ret",
        "jdbc:oracle:thin:u/s3${c}ret@h:1521:d"
      })
  void aUrlsPasswordBecomesAVariable(String url) {
    Call call = parse("import --connect " + url);
    Path here = Path.of("");
    Endpoints endpoints =
        new Endpoints(call, new HadoopProperties(call, Map.of(), here), null, here);

    assertThat(endpoints.connection().toMap())
        .containsEntry("url", url.replace("s3${c}ret", "${env:SQOOP_PASSWORD}"));
    assertThat(endpoints.secrets()).containsEntry("SQOOP_PASSWORD", "s3${c}ret");
  }
}
