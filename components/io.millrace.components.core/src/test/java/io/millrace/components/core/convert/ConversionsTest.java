package io.millrace.components.core.convert;

import static io.millrace.components.core.Steps.lines;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.data.ValueException;
import io.millrace.components.core.Steps;
import io.millrace.testkit.Result;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConversionsTest {
  @TempDir Path folder;

  private Result convert(String from, String value, String to, String more) {
    return new Steps(folder)
        .run(
            "v: " + from,
            "[" + value + "]",
            "type: ConvertType, columns: {v: " + to + "}" + more,
            "reject");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "string | ' 12 ' | int | `` | 12",
        "string | '1.234,5' | decimal(8,2) | , decimalSeparator: ',', thousandsSeparator: . | 1234.50",
        "string | 01.03.2026 | {type: date, pattern: dd.MM.yyyy} | `` | 2026-03-01",
        "date | 2026-03-01 | {type: string, pattern: yyyyMMdd} | `` | 20260301",
        "date | 2026-03-01 | timestamp | `` | 2026-03-01T00:00:00",
        "double | 2.675 | decimal(4,2) | , rounding: halfUp | 2.68",
        "double | -2.9 | int | , rounding: down | -2",
        "boolean | true | int | `` | 1",
        "long | 0 | boolean | `` | false",
        "decimal(4,2) | 7 | string | `` | 7.00",
        "string | '{\"a\":1}' | document | `` | \"{\"\"a\"\":1}\""
      })
  void convertsWhatFits(String from, String value, String to, String more, String expected) {
    assertThat(lines(convert(from, value, to, more).succeeds()))
        .isEqualTo("v " + expected + " v,errorCode,errorMessage");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "string | '1,250' | int | INVALID_VALUE",
        "string | ' ' | int required | NULL_IN_REQUIRED",
        "double | 2.5 | int | DOES_NOT_FIT",
        "long | 70000 | short | DOES_NOT_FIT",
        "int | 12345 | string(4) | DOES_NOT_FIT",
        "int | 2 | boolean | INVALID_VALUE",
        "timestamp | 2026-03-01T10:00:00 | date | DOES_NOT_FIT"
      })
  void rejectsWhatItWouldHaveToAlter(String from, String value, String to, String code) {
    assertThat(lines(convert(from, value, to, "").succeeds()))
        .startsWith("v v,errorCode")
        .contains(code, "column v");
  }

  @Test
  void anInstantNeedsAZoneToBecomeATimestamp() {
    convert("instant", "null", "timestamp", "").exits(2).says("compute it in a Map");
  }

  @Test
  void aComplianceCheckNamesEveryFaultAndChangesNothing() {
    Result result =
        new Steps(folder)
            .run(
                "a: string, b: string",
                "[äö, 007], ['', x], [abc, null]",
                "type: SchemaComplianceCheck, columns: {a: string(2) required, b: int}");

    assertThat(lines(result.exits(3))).isEqualTo("a,b äö,007");
    assertThat(result.rejects("step"))
        .extracting(row -> row.get("errorMessage"))
        .containsExactly(
            "column a: a value is required; column b: 'x' is not a valid int",
            "column a: 'abc' does not fit string(2) exactly");
  }

  @Test
  void roundingMakesNoNumberInfinite() {
    assertThat(lines(convert("double", "1e300", "float", ", rounding: halfUp").succeeds()))
        .contains(ValueException.DOES_NOT_FIT);
  }
}
