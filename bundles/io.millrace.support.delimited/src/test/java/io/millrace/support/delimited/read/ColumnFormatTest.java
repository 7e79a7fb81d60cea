package io.millrace.support.delimited.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.api.JobException;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnFormatTest {
  /** Reads values that stand apart by ampersands, whole and in tiny chunks, which must agree. */
  private static Read read(String type, String values, Consumer<Read.With> change) {
    String text = "id;v\n1;" + values.replace("&", "\n1;") + "\n";
    Read whole = Read.of("v:" + type, text, change);
    Read cut = Read.of("v:" + type, text, change.andThen(with -> with.chunkBytes = 8));
    assertThat(cut.rows).isEqualTo(whole.rows);
    assertThat(cut.rejects).isEqualTo(whole.rejects);
    assertThat(cut.notes).containsExactlyInAnyOrderElementsOf(whole.notes);
    return whole;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      date          | 2026-01-31&2026-02-30&never      | 2026-01-31              |
      date          | 03/04/2026&&25/04/2026           | 2026-04-03; null; 2026-04-25 | pattern d/M/yyyy
      date          | 3/4/2026&n/a&4/25/2026           | 2026-03-04; 2026-04-25  | pattern M/d/yyyy
      date          | 01.01.2026&02.02.2026            | 2026-01-01; 2026-02-02  | pattern d.M.yyyy
      date          | 5-MAY-2026&31-January-2026       | 2026-05-05; 2026-01-31  | pattern d-MMM-yyyy
      date          | Jan 5, 2026                      | 2026-01-05              | pattern MMM d, yyyy
      date          | 20260131&00000000                | 2026-01-31              | pattern yyyyMMdd
      date          | 2026-01-31&2026-2-1 00:00:00&2026-02-01 10:00:00 | 2026-01-31; 2026-02-01 | pattern yyyy-M-d
      date@d/M/yy   | 03/04/26&2026-01-31              | 2026-04-03              |
      timestamp     | 1/31/2026 1:05 PM&2/1/2026       | 2026-01-31T13:05; 2026-02-01T00:00 | pattern M/d/yyyy
      timestamp     | 2026-01-31 10:00&2026-01-31      | 2026-01-31T10:00; 2026-01-31T00:00 |
      time          | 10:00:01&9:30                    | 10:00:01; 09:30         | pattern H:mm:ss or h:mm:ss a
      decimal(9,3)  | 1.250&7&cheap                    | 1.250; 7.000            |
      decimal(9,2)  | 7&1,250&0,10                     | 7.00; 1.25; 0.10        | decimalSeparator ','
      decimal(9,2)  | 1,250&0.10                       | 1250.00; 0.10           | decimalSeparator '.' and thousands separators
      decimal(9,2)  | 1.250,50&1 000&-3,5              | 1250.50; 1000.00; -3.50 | decimalSeparator ',' and thousands separators
      double        | 1,5E3&NaN                        | 1500.0; NaN             | decimalSeparator ','
      int           | 1&1,250&1,250,000&12,34,567      | 1; 1250; 1250000; 1234567 | decimalSeparator '.' and thousands separators
      int           | 1&2.0&2.5                        | 1; 2                    |
      """)
  void theValuesSettleTheFormat(String type, String values, String expected, String note) {
    Read read = read(type, values, with -> {});

    assertThat(read.text()).isEqualTo(expected);
    assertThat(read.rows.size() + read.rejects.size()).isEqualTo(values.split("&").length);
    if (note == null) {
      assertThat(read.notes).isEmpty();
    } else {
      assertThat(read.notes).contains("column v is read with " + note);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      date         | 01/01/2026&03/04/2026 | 3: column v: '03/04/2026' fits both pattern d/M/yyyy and pattern M/d/yyyy; set the column's pattern
      date         | 25/04/2026&04/25/2026 | 3: column v: '04/25/2026' is in another format than '25/04/2026' on line 2; set the column's pattern
      date         | 2026-01-31&31.01.2026 | 3: column v: '31.01.2026' is in another format than '2026-01-31' on line 2
      date         | 03/04/2026&2026-01-31 | 3: column v: '2026-01-31' is in another format than '03/04/2026' on line 2
      date         | 1/31/85               | 2: column v: '1/31/85' does not say its century; set the column's pattern
      decimal(9,3) | 7&1,250               | 3: column v: '1,250' fits both decimalSeparator '.' and decimalSeparator ','; set decimalSeparator
      decimal(9,2) | 0.10&0,20             | 3: column v: '0,20' is in another format than '0.10' on line 2; set decimalSeparator
      decimal(9,2) | 0,20&0.10             | 3: column v: '0.10' is in another format than '0,20' on line 2
      int          | 999&1.000             | 3: column v: '1.000' fits both
      """)
  void doubtStopsTheJobAndNamesTheSetting(String type, String values, String message) {
    String text = "id;v\n1;" + values.replace("&", "\n1;") + "\n";
    for (int chunk : new int[] {8, 4096}) {
      assertThatThrownBy(() -> Read.of("v:" + type, text, with -> with.chunkBytes = chunk))
          .isInstanceOf(JobException.class)
          .hasMessageStartingWith("in.csv:" + message);
    }
  }

  @Test
  void aSetSeparatorDecidesAndOtherValuesAreRejected() {
    assertThat(read("decimal(9,2)", "1,250&0.10", with -> with.decimal = ",").text())
        .isEqualTo("1.25");
    assertThat(read("decimal(9,2)", "1,250&0,10", with -> with.decimal = ".").text())
        .isEqualTo("1250.00");
    assertThat(read("int", "1.000", with -> with.thousands = ".").text()).isEqualTo("1000");
    assertThat(read("decimal(9,2)", "1,250", with -> with.thousands = "").text()).isEqualTo("1.25");
  }

  @Test
  void aValueFarDownDecidesForTheRowsAbove() {
    Read read = Read.of("v:date", "v\n" + "03/04/2026\n".repeat(30_000) + "04/25/2026\n");

    assertThat(read.rows).hasSize(30_001).first().isEqualTo(List.of(LocalDate.of(2026, 3, 4)));
  }
}
