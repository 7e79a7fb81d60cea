package io.millrace.tests.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.support.text.Template;
import io.millrace.support.text.TimeMacro;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class MacrosTest {
  private static final List<String> PATTERNS =
      List.of("yyyy", "MM", "dd", "HH", "mm", "ss", "MMM", "EEE", "'at'");
  private static final List<String> BETWEEN = List.of("-", "/", ", ", " ", ":", "_", ".", "(", ")");
  private static final List<String> UNITS =
      List.of("SECOND", "MINUTE", "HOUR", "DAY", "MONTH", "YEAR");

  @Property(seed = "1", tries = 2000, shrinking = ShrinkingMode.OFF)
  void dateMacrosInAnyTextGiveWhatJavaTimeGives(@ForAll long seed) {
    Random random = new Random(seed);
    ZonedDateTime now =
        Instant.ofEpochSecond(random.nextLong(1_500_000_000, 2_000_000_000))
            .atZone(
                ZoneId.of(
                    InAWorkspace.pick(random, List.of("UTC", "Europe/Oslo", "Asia/Kathmandu"))));
    StringBuilder template = new StringBuilder();
    StringBuilder expected = new StringBuilder();
    for (int left = random.nextInt(4); left > 0; left--) {
      String text =
          InAWorkspace.textOf(random, 4, List.of("a", "$", "@", "{", "}", ")", "\"")) + "|";
      template.append(Template.escape(text));
      expected.append(text);
      addMacro(random, now, template, expected);
    }

    assertThat(Template.parse(template.toString()).expand(macro -> ((TimeMacro) macro).at(now)))
        .as("%s at %s", template, now)
        .isEqualTo(expected.toString());
  }

  private static void addMacro(
      Random random, ZonedDateTime now, StringBuilder template, StringBuilder expected) {
    StringBuilder pattern = new StringBuilder(InAWorkspace.pick(random, PATTERNS));
    for (int left = random.nextInt(4); left > 0; left--) {
      pattern
          .append(InAWorkspace.pick(random, BETWEEN))
          .append(InAWorkspace.pick(random, PATTERNS));
    }
    String unit = InAWorkspace.pick(random, UNITS);
    int offset = random.nextInt(3) == 0 ? 0 : random.nextInt(-25, 26);
    ZonedDateTime shifted = now.plus(offset, ChronoUnit.valueOf(unit + "S"));
    boolean loader = random.nextBoolean();
    String shift = offset + (random.nextBoolean() ? "," : " , ") + unit + (loader ? "S" : "");
    if (!loader && random.nextInt(4) == 0) {
      template.append("${timestamp(").append(offset == 0 ? "" : shift).append(")}");
      expected.append(shifted.toInstant().toEpochMilli());
    } else {
      template
          .append((loader ? "@{dateformat(\"%s\"" : "${dateformat(%s").formatted(pattern))
          .append(offset == 0 ? "" : "," + shift)
          .append(loader ? ")}@" : ")}");
      expected.append(
          DateTimeFormatter.ofPattern(pattern.toString(), Locale.ENGLISH).format(shifted));
    }
  }
}
