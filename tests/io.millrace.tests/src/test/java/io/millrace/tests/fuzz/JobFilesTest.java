package io.millrace.tests.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.support.text.Template;
import io.millrace.testkit.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.schema.CoreSchema;

@PropertyDefaults(shrinking = ShrinkingMode.OFF)
class JobFilesTest extends InAWorkspace {
  private static final Path EXAMPLES = Path.of("../../docs/components/examples");
  private static final Pattern TOKEN = Pattern.compile("(?s)\\w+|.");
  private static final List<String> TYPED =
      List.of(
          "",
          "",
          "''",
          "null",
          "-1",
          "0",
          "99999999999",
          "1e999",
          "true",
          "[]",
          "{}",
          "[[]]",
          "[~]",
          "{a: ~}",
          "row",
          "class",
          "int",
          "object",
          "document",
          "bytes",
          "reject",
          "main",
          "😀",
          "${x}",
          "${project}",
          "${java:1}",
          "\\",
          "\\u000a",
          "/*",
          "//",
          "(",
          ")",
          "}",
          "\"",
          "*",
          ".",
          ",",
          ";",
          "%",
          "\n");
  private static final List<String> AWKWARD =
      List.of(
          "NO",
          "null",
          "~",
          "007",
          "1e3",
          "0x1F",
          "2026-03-01",
          " ",
          "\t",
          "\n",
          "\r",
          "\"",
          "'",
          "\\",
          "\\u0022",
          "\\n",
          "*/",
          "#",
          ": ",
          "- ",
          ",",
          "{",
          "}",
          "$",
          "${",
          "@{",
          "@",
          "}@",
          "%s",
          "é",
          "😀",
          "\u0000",
          "\u001b",
          "\u2028",
          "\ufeff",
          "dateformat(yyyy)");

  /** The example that loads a library is left out, since checking it may fetch one. */
  @Property(seed = "1", tries = 200)
  void aDamagedExampleIsCheckedWithoutACrash(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    List<String> names =
        Stream.of(EXAMPLES.toFile().list())
            .filter(name -> name.matches("(?!LibraryLoad)\\w+\\.job\\.yaml"))
            .sorted()
            .toList();
    List<String> tokens = tokensOf(pick(random, names));
    List<Integer> words =
        IntStream.range(0, tokens.size())
            .filter(at -> tokens.get(at).matches("\\w+"))
            .boxed()
            .toList();
    for (int left = 1 + random.nextInt(2); left > 0; left--) {
      tokens.set(
          pick(random, words),
          random.nextInt(3) == 0 ? tokens.get(pick(random, words)) : pick(random, TYPED));
    }
    String job = String.join("", tokens);

    Result result = workspace.check(job);

    requireNoCrash(result, job);
    if (result.exit() != 0) {
      assertThat(result.exit()).as("%s%s", job, result.err()).isEqualTo(2);
      assertThat(result.err()).as("%s", job).containsPattern("test.job.yaml:\\d+:\\d+: ");
    }
  }

  private static List<String> tokensOf(String example) throws IOException {
    String text = Files.readString(EXAMPLES.resolve(example)).replaceAll("(?m)^ *#.*\n", "");
    return new ArrayList<>(TOKEN.matcher(text).results().map(MatchResult::group).toList());
  }

  @Property(seed = "2", tries = 12)
  void anyTextPassesThroughYamlMacrosAndJavaUnchanged(@ForAll long seed) {
    Random random = new Random(seed);
    List<String> texts = Stream.generate(() -> textOf(random, 4, AWKWARD)).limit(60).toList();
    String given = textOf(random, 6, AWKWARD);
    List<List<String>> rows =
        texts.stream().map(text -> List.of(Template.escape(text), "<${given}>")).toList();
    Map<String, Object> components = new LinkedHashMap<>();
    components.put(
        "in",
        Map.of(
            "type",
            "FixedFlowInput",
            "schema",
            new TreeMap<>(Map.of("a", "string", "b", "string")),
            "rows",
            rows));
    components.put("show", Map.of("type", "LogRow", "from", "in", "format", "json"));
    DumpSettings style =
        DumpSettings.builder()
            .setDefaultScalarStyle(
                pick(
                    random,
                    List.of(
                        ScalarStyle.PLAIN, ScalarStyle.SINGLE_QUOTED, ScalarStyle.DOUBLE_QUOTED)))
            .setDefaultFlowStyle(pick(random, List.of(FlowStyle.FLOW, FlowStyle.BLOCK)))
            .setSchema(new CoreSchema())
            .build();
    String job =
        new Dump(style)
            .dumpToString(Map.of("context", Map.of("given", "x"), "components", components));

    Result result = workspace.run(job, "--set", "given=" + given).succeeds();

    List<Map<String, Object>> printed = result.printedRows();
    assertThat(printed).hasSameSizeAs(texts);
    for (int row = 0; row < texts.size(); row++) {
      assertThat(printed.get(row)).isEqualTo(Map.of("a", texts.get(row), "b", "<" + given + ">"));
    }
  }
}
