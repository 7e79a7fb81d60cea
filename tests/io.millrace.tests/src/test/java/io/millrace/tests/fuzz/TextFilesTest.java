package io.millrace.tests.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import java.io.ByteArrayOutputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;

@PropertyDefaults(shrinking = ShrinkingMode.OFF)
class TextFilesTest extends InAWorkspace {
  private static final String SCHEMA =
      "schema: {id: int, name: string, day: date, sum: 'decimal(12,3)', share: double}";
  private static final String SHOW = "\n  show: {type: LogRow, from: in, format: json}";
  private static final List<String> CHARACTERS =
      List.of("a", "b", " ", " ", "_", "\t", "é", "日", "😀", "\u0000", "\u0085", "\u2028");

  @Property(seed = "1", tries = 150)
  void positionalFieldsAreTheCharactersAtTheirPlaces(@ForAll long seed) {
    Random random = new Random(seed);
    int[] widths = random.ints(3, 1, 7).toArray();
    String padding = pick(random, List.of(" ", "_"));
    boolean trim = random.nextBoolean();
    StringBuilder file = new StringBuilder();
    List<List<String>> rows = new ArrayList<>();
    int tooLong = 0;
    for (int count = 0; count < 20; count++) {
      String line = "x" + textOf(random, IntStream.of(widths).sum() + 1, CHARACTERS);
      file.append(line).append(pick(random, List.of("\n", "\r\n", "\r", "\n\n")));
      List<String> fields = new ArrayList<>();
      for (int width : widths) {
        int end =
            line.offsetByCodePoints(0, Math.min(width, line.codePointCount(0, line.length())));
        String bare = line.substring(0, end).replaceAll("^%1$s+|%1$s+\\z".formatted(padding), "");
        fields.add(bare.isEmpty() ? null : trim ? bare : line.substring(0, end));
        line = line.substring(end);
      }
      if (line.matches("[ \t" + padding + "]*")) {
        rows.add(fields);
      } else {
        tooLong++;
      }
    }
    String encoding = pick(random, List.of("UTF-8", "UTF-16LE", "GB18030"));
    workspace.write("in.txt", file.toString().getBytes(Charset.forName(encoding)));

    Result result =
        workspace.run(
            """
            context: {widths: '1', padding: ' ', encoding: UTF-8, trim: {type: boolean, default: true}}
            components:
              in:
                type: FileInputPositional
                path: in.txt
                schema: {a: string, b: string, c: string}
                widths: ${widths}
                padding: ${padding}
                encoding: ${encoding}
                trim: ${trim}\
            """
                + SHOW,
            "--set",
            "widths=%d,%d,%d".formatted(widths[0], widths[1], widths[2]),
            "--set",
            "padding=" + padding,
            "--set",
            "encoding=" + encoding,
            "--set",
            "trim=" + trim);

    assertThat(result.printedRows().stream().map(row -> new ArrayList<>(row.values())))
        .as("%s%s", file, result.err())
        .isEqualTo(rows);
    assertThat(result.rejected("in")).isEqualTo(tooLong);
  }

  @Property(seed = "2", tries = 300)
  void aDamagedDelimitedRecordChangesNoOther(@ForAll long seed) {
    Random random = new Random(seed);
    String separator = pick(random, List.of(",", ";", "\t"));
    requireOthersUnchanged(
        "type: FileInputDelimited",
        "id,name,day,sum,share\n".replace(",", separator),
        "%d,Zoë %<d,2026-03-%<02d,%<d.250,0.%<d".replace(",", separator),
        random);
  }

  @Property(seed = "3", tries = 200)
  void aDamagedPositionalRecordChangesNoOther(@ForAll long seed) {
    requireOthersUnchanged(
        "type: FileInputPositional, widths: '3,8,10,9,5'",
        "",
        "%3d Zoë %<3d2026-03-%<02d%<5d.250 0.%<-2d",
        new Random(seed));
  }

  @Example
  void textThatIsNoNumberDoesNotChooseTheDecimalSeparator() {
    for (String damaged : List.of(",e250", "1,2-3", "1,5e", "1,2+")) {
      workspace.write("in.txt", "id;sum\n1;" + damaged + "\n2;2.250\n");
      Result result =
          workspace.run(
              "components:\n  in: {type: FileInputDelimited, path: in.txt, schema: {id: int, sum: 'decimal(9,3)'}}"
                  + SHOW);
      assertThat(result.exits(3).out()).as(damaged).isEqualTo("{\"id\":2,\"sum\":2.250}\n");
    }
  }

  /** The reader guesses separators and formats, which one bad record must not mislead. */
  private void requireOthersUnchanged(String reader, String header, String record, Random random) {
    String job = "components:\n  in: {path: in.txt, " + SCHEMA + ", " + reader + "}" + SHOW;
    int damaged = 1 + random.nextInt(6);
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    file.writeBytes(header.getBytes(UTF_8));
    List<String> others = new ArrayList<>();
    for (int id = 1; id <= 6; id++) {
      byte[] bytes = record.formatted(id).getBytes(UTF_8);
      for (int left = id == damaged ? 1 + random.nextInt(3) : 0; left > 0; left--) {
        byte[] marks = ",,..;;\t\r\n\u0000\u001a-+/e 09ÿÃ".getBytes(ISO_8859_1);
        bytes[random.nextInt(bytes.length)] = marks[random.nextInt(marks.length)];
      }
      file.writeBytes(bytes);
      file.write('\n');
      if (id != damaged) {
        others.add(
            "{\"id\":%d,\"name\":\"Zoë %<d\",\"day\":\"2026-03-%<02d\",\"sum\":%<d.250,\"share\":0.%<d}"
                .formatted(id)
                .replace("Zoë ", header.isEmpty() ? "Zoë   " : "Zoë "));
      }
    }
    workspace.write("in.txt", file.toByteArray());

    Result result = workspace.run(job);

    requireNoCrash(result, file);
    if (result.exit() == 1) {
      result.says("in.txt");
    } else {
      assertThat(result.out().lines()).as("%s%s", file, result.err()).containsSubsequence(others);
    }
  }
}
