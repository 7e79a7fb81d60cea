package io.millrace.support.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.ZonedDateTime;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TemplateTest {
  private static final ZonedDateTime NOW = ZonedDateTime.parse("2017-10-16T09:00:00+08:00");

  private static String resolve(Template.Macro macro) {
    return macro instanceof TimeMacro time ? time.at(NOW) : macro.toString();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ${dateformat(yyyy-MM-dd)}                    | 2017-10-16
      ${dateformat(yyyy-MM-dd HH:mm, -1, DAY)}     | 2017-10-15 09:00
      ${dateformat(MMM d, yyyy)}                   | Oct 16, 2017
      ${timestamp()}                               | 1508115600000
      ${timestamp(-10, MINUTE)}                    | 1508115000000
      ${timestamp(dateformat(yyyyMMdd,-1,DAY))}    | 1507996800000
      t_@{dateformat("yyyyMMdd",-7,DAYS)} @        | t_20171009
      a@{b}@ $${c} $d                              | a@{b}@ ${c} $d
      ${load.NB_LINE}                              | Global[component=load, name=NB_LINE]
      """)
  void expands(String text, String expected) {
    assertThat(Template.parse(text).expand(TemplateTest::resolve)).isEqualTo(expected);
  }

  @Test
  void aZoneMayBeAnOffsetWithAPrefix() {
    ZonedDateTime nine = ZonedDateTime.parse("2026-03-01T09:00+02:00[UTC+02:00]");
    assertThat(Template.parse("${dateformat(HH)}").expand(macro -> ((TimeMacro) macro).at(nine)))
        .isEqualTo("09");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "${a",
        "${}",
        "${env:}",
        "${dateformat(q)}",
        "${dateformat(yyyy,-1)}",
        "${timestamp(1,AGE)}",
        "@{timestamp()}"
      })
  void refuses(String text) {
    assertThatThrownBy(() -> Template.parse(text)).isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void aValueCannotChangeTheShapeOfSql() {
    Template sql = Template.parse("select 1 -${n}");
    assertThat(sql.expandSql(macro -> "-5")).isEqualTo("select 1 - -5");
    assertThatThrownBy(() -> sql.expandSql(macro -> "1 or true")).hasMessageContaining(":name");
  }

  @Provide
  Arbitrary<String> fragments() {
    return Arbitraries.of(
            "$",
            "@",
            "{",
            "}",
            "(",
            ")",
            ",",
            "a",
            ".",
            "-1",
            "DAY",
            "\"",
            "file:",
            "env:",
            "dateformat(",
            "timestamp(")
        .list()
        .ofMaxSize(12)
        .map(pieces -> String.join("", pieces));
  }

  @Property(seed = "1", tries = 3000)
  void anyEscapedTextComesBack(@ForAll("fragments") String text) {
    assertThat(Template.parse(Template.escape(text)).literal()).isEqualTo(text);
  }

  @Property(seed = "1", tries = 3000)
  void anyTextExpandsOrIsRefusedWithAMessage(@ForAll("fragments") String text) {
    try {
      assertThat(Template.parse("${" + text).expand(TemplateTest::resolve)).isNotNull();
    } catch (IllegalArgumentException refused) {
      assertThat(refused).isExactlyInstanceOf(IllegalArgumentException.class);
    }
  }
}
