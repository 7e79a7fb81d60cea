package io.millrace.components.core.aggregate;

import static io.millrace.components.core.Steps.lines;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.components.core.Steps;
import io.millrace.testkit.Result;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PivotAndDenormalizeTest {
  private static final String SCHEMA = "n: int, year: int, town: string";
  private static final String ROWS =
      "[5, 2025, b], [1, 2026, a], [null, 2025, a], [5, 2025, b], [7, 2025, b], [9, 1999, c]";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "sum(n) | b,17, a,,1",
        "count() | b,3,0 a,1,1",
        "countDistinct(n) | b,2,0 a,0,1",
        "last(n) | b,7, a,,1"
      })
  void pivotRejectsAValueThatHasNoColumn(String aggregate, String expected) {
    Result result =
        new Steps(folder)
            .run(
                SCHEMA,
                ROWS,
                "type: Pivot, groupBy: town, pivot: year, columns: {old: 2025, new: 2026}, aggregate: "
                    + aggregate);

    assertThat(lines(result.exits(3))).isEqualTo("town,old,new " + expected);
    assertThat(result.errorMessage("step")).contains("year '1999'");
  }

  @Test
  void pivotChecksItsColumns() {
    new Steps(folder)
        .run(
            SCHEMA,
            ROWS,
            "type: Pivot, groupBy: town, pivot: year, columns: {a: 1, b: 01, c: x, town: 2}, aggregate: sum(m)")
        .exits(2)
        .says(
            "another column has this value",
            "'x' is not a valid int",
            "also a groupBy",
            "no column 'm'");
  }

  @Test
  void denormalizeKeepsTheOrderOfColumnsAndValues() {
    Result result =
        new Steps(folder)
            .run(
                SCHEMA,
                ROWS,
                "type: Denormalize, columns: [year, n], separator: +, separators: {n: /}");

    assertThat(lines(result.succeeds()))
        .isEqualTo("n,year,town 5/5/7,2025+2025+2025,b 1,2026+2025,a 9,1999,c");
  }

  @Test
  void denormalizeListsDistinctValuesAndNoRowForNoInput() {
    String settings = "type: Denormalize, columns: [n, year, town], separator: +, distinct: true";

    assertThat(lines(new Steps(folder).run(SCHEMA, ROWS, settings).succeeds()))
        .isEqualTo("n,year,town 5+1+7+9,2025+2026+1999,b+a+c");
    assertThat(lines(new Steps(folder).run(SCHEMA, "", settings).succeeds()))
        .isEqualTo("n,year,town");
  }
}
