package routines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Date;
import org.junit.jupiter.api.Test;

class RoutinesTest {
  private static Date day(String text) {
    return TalendDate.parseDate("yyyy-MM-dd", text);
  }

  private static String text(Date date) {
    return TalendDate.formatDate("yyyy-MM-dd", date);
  }

  @Test
  void datesAreParsedLeniently() {
    assertThat(text(day("2026-1-32 and more"))).isEqualTo("2026-02-01");
    assertThat(TalendDate.isDate("2026-01-32", "yyyy-MM-dd")).isFalse();
    assertThat(TalendDate.isDate("2026-01-31", "yyyy-MM-dd")).isTrue();
    assertThatThrownBy(() -> TalendDate.parseDate("yyyy-MM-dd", "2026-01-32", false))
        .hasMessageContaining("2026-01-32");
    assertThat(TalendDate.getDate("CCYY-MM-DD hh")).matches("\\d{4}-\\d\\d-\\d\\d \\d\\d");
  }

  @Test
  void dateArithmeticGoesByTheCalendar() {
    assertThat(text(TalendDate.addDate(day("2026-01-31"), 1, "MM"))).isEqualTo("2026-02-28");
    assertThat(text(TalendDate.getLastDayOfMonth(day("2028-02-03")))).isEqualTo("2028-02-29");
    assertThat(TalendDate.diffDate(day("2026-01-01"), day("2025-12-31"), "yyyy")).isEqualTo(1);
    assertThat(TalendDate.diffDateFloor(day("2026-01-01"), day("2025-12-31"), "yyyy")).isZero();
    assertThat(TalendDate.diffDate(day("2026-01-01"), day("2026-01-11"))).isEqualTo(-10);
    assertThat(TalendDate.getPartOfDate("MONTH", day("2026-01-31"))).isZero();
    assertThat(TalendDate.getPartOfDate("DAY", day("2026-01-31"))).isZero();
  }

  @Test
  void datesAreComparedWithNullFirstOrByTheirText() {
    assertThat(TalendDate.compareDate(null, day("2026-01-31"))).isEqualTo(-1);
    assertThat(TalendDate.compareDate(null, null)).isZero();
    assertThat(TalendDate.compareDate(day("2025-03-02"), day("2026-01-01"), "dd")).isEqualTo(1);
  }

  @Test
  void textRoutinesStopAtTheEndsAndPassNull() {
    assertThat(StringHandling.LEFT("mill", 9)).isEqualTo("mill");
    assertThat(StringHandling.RIGHT("mill", 3)).isEqualTo("ill");
    assertThat(StringHandling.BTRIM(" a ")).isEqualTo(" a");
    assertThat(StringHandling.EREPLACE("a1b22", "\\d+", "#")).isEqualTo("a#b#");
    assertThat(StringHandling.LPAD("7", 4, "ab")).isEqualTo("aba7");
    assertThat(StringHandling.RPAD("long", 2)).isEqualTo("long");
    assertThat(StringHandling.LTRIM("0070", "0")).isEqualTo("70");
    assertThat(StringHandling.RTRIM("")).isNull();
    assertThat(StringHandling.INSTR("a-b-c", "-", -1, 2)).isEqualTo(2);
    assertThat(TalendString.removeAccents("Crème Æ")).isEqualTo("Creme AE");
    assertThat(
            TalendDate.TO_CHAR(
                TalendDate.ADD_TO_DATE(TalendDate.TO_DATE("31.01.2020", "DD.MM.YYYY"), "MON", 1),
                "YYYY-MM-DD HH24"))
        .isEqualTo("2020-02-29 00");
    assertThat(StringHandling.SUBSTR("millrace", -4, 2)).isEqualTo("ra");
    assertThat(StringHandling.UPCASE(null)).isNull();
    assertThat(StringHandling.LEN(null)).isEqualTo(-1);
    assertThat(TalendString.talendTrim("00120", '0', 1)).isEqualTo("120");
    assertThat(TalendString.getAsciiRandomString(7)).matches("\\p{Alnum}{7}");
  }

  @Test
  void eachNameHasItsOwnSequence() {
    assertThat(Numeric.sequence("a", 5, 2)).isEqualTo(5);
    assertThat(Numeric.sequence("b", 1, 1)).isEqualTo(1);
    assertThat(Numeric.sequence("a", 5, 2)).isEqualTo(7);
    assertThat(Numeric.random(3, 3)).isEqualTo(3);
    assertThat(Numeric.convertImpliedDecimalFormat("9V99", "123")).isEqualTo(1.23f);
    assertThat(Mathematical.NUM("12a")).isZero();
  }
}
