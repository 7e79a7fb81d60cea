package io.millrace.components.core.map;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MapTest {
  private static final String ORDERS_AND_CUSTOMERS =
      """
      job: test
      components:
        orders:
          type: FixedFlowInput
          schema: {id: int key, customer: int, amount: int}
          rows: [[1, 10, 5], [2, 20, 0], [3, 99, 7], [4, null, 8]]
        customers:
          type: FixedFlowInput
          schema: {customer: long, name: string, share: int}
          rows: [[10, Ann, 1], [20, Bo, 2], [10, Al, 0], [null, Nobody, 1], [10, Amy, 5]]
        map:
          type: Map
          from: orders
      """;

  private Workspace workspace;

  @BeforeEach
  void createWorkspace(@TempDir Path directory) {
    workspace = new Workspace(directory);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          join: left                      | 1,Ann 1,Al 1,Amy 2,Bo 3, 4,
          join: inner                     | 1,Ann 1,Al 1,Amy 2,Bo
          match: first                    | 1,Ann 2,Bo 3, 4,
          match: last, matchNulls: true   | 1,Amy 2,Bo 3, 4,Nobody
          match: last, filter: customers.share < 2                         | 1,Al 2, 3, 4,
          match: last, filter: customers.share < 2, filterAfterMatch: true | 1, 2, 3, 4,
          match: unique, filter: customers.share > 1                       | 1,Amy 2,Bo 3, 4,
          match: first, filter: 1 / customers.share == 1                   | 1,Ann 2, 3, 4,
          """)
  void joins(String settings, String expected) {
    Result result =
        run(
            """
            lookups: {customers: {keys: {customer: row.customer}, %s}}
            outputs: {main: {columns: {id: row.id, name: customers.name}}}
            """
                .formatted(settings),
            "map");

    assertThat(printed(result.succeeds())).isEqualTo("id,name " + expected);
  }

  @Test
  void rejectsARowWhoseMatchIsNotUnique() {
    Result result =
        run(
            """
            lookups: {customers: {keys: {customer: row.customer}, match: unique}}
            outputs: {main: {columns: {id: row.id, name: customers.name}}}
            """,
            "map");

    assertThat(printed(result.exits(3))).isEqualTo("id,name 2,Bo 3, 4,");
    assertThat(result.rejects("map").toString())
        .contains("MATCH_NOT_UNIQUE", "customers has more than one row with customer '10'");
  }

  @Test
  void withdrawsEveryResultOfARowWhenOneMatchFails() {
    Result result =
        run(
            """
            lookups: {customers: {keys: {customer: row.customer}, join: inner}}
            outputs:
              names: {columns: {name: customers.name}}
              main: {columns: {part: {type: int, value: row.amount / customers.share}}}
            """,
            "map.names",
            "map");

    assertThat(result.exits(3).out().lines()).containsExactlyInAnyOrder("name", "Bo", "part", "0");
    assertThat(result.rejected("map")).isEqualTo(1);
    assertThat(result.rejects("map").toString()).contains("amount=5", "division by zero");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          map        | id,letters 1,3
          map.small  | id 2
          map.lost   | id,doubled 3,14 4,16
          map.others | id,name 2,Bo 3,
          """)
  void routesRows(String link, String expected) {
    Result result =
        run(
            """
            lookups: {customers: {keys: {customer: row.customer}, join: inner, match: first}}
            vars:
              letters: {type: int, value: customers.name.length()}
              amount: row.amount
              doubled: {type: int, value: vars.amount * 2}
            outputs:
              small: {takes: rest, columns: {id: row.id}}
              main: {filter: vars.doubled > 0, columns: {id: row.id, letters: vars.letters}}
              lost: {takes: unmatched, columns: {id: row.id, doubled: vars.doubled}}
              others:
                takes: restAndUnmatched
                filter: row.id < 4
                columns: {id: row.id, name: customers.name}
            """,
            link);

    assertThat(printed(result.succeeds())).isEqualTo(expected);
  }

  @Test
  void passesWholeRowsAndReplacesColumnsInPlace() {
    Result result =
        run(
            """
            lookups: {customers: {keys: {customer: row.customer}, join: inner, match: first}}
            outputs:
              main:
                allOf: [row, customers]
                except: [share]
                columns:
                  extra: {type: date, value: "LocalDate.of(2026, 3, row.id)"}
                  id: {type: string, value: '"no" + row.id'}
            """,
            "map");

    assertThat(printed(result.succeeds()))
        .isEqualTo("id,customer,amount,name,extra no1,10,5,Ann,2026-03-01 no2,20,0,Bo,2026-03-02");
  }

  @Test
  void carriesAVariableFromRowToRowButNotFromARejectedOne() {
    Result result =
        run(
            """
            vars:
              before: vars.count
              count: {type: int, initial: 100, value: vars.count + 1}
            outputs:
              main:
                columns:
                  before: vars.before
                  after: vars.count
                  ratio: {type: int, value: 40 / row.amount}
            """,
            "map");

    assertThat(printed(result.exits(3)))
        .isEqualTo("before,after,ratio 100,101,8 101,102,5 102,103,5");
  }

  @Test
  void runsSideEffectsInTheOrderOfTheMatches() {
    Result result =
        run(
            """
            lookups: {customers: {keys: {customer: row.customer}, join: inner}}
            outputs:
              main:
                columns:
                  before: {type: object, value: 'System.getProperty("matched")'}
                  replaced: {type: object, value: 'System.setProperty("matched", customers.name)'}
            """,
            "map");

    assertThat(printed(result.succeeds())).isEqualTo("before,replaced , Ann,Ann Al,Al Amy,Amy");
  }

  @Test
  void rejectsAValueThatDoesNotFitItsColumn() {
    Result result =
        run(
            """
            outputs:
              main:
                columns:
                  customer: {value: row.customer, type: "decimal(2,0)", required: true}
                  half: {type: int, value: row.amount / 2.0}
            """,
            "map");

    assertThat(printed(result.exits(3))).isEqualTo("customer,half 20,0");
    assertThat(result.rejects("map").toString()).contains("DOES_NOT_FIT", "NULL_IN_REQUIRED");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          decimal(5,2) | 1.00, 1.50, 2.00       | int           | 1, 3       | 1.00
          long         | 1, 4294967297          | int           | 1, 3       | 1
          int          | 1, 2                   | decimal(30,3) | 2, 1.001   | 2
          decimal      | 1.0, 2.500, 2.5001     | decimal(4,1)  | 2.5, 1     | 1.0 2.500
          decimal(4,1) | 0.1, 0.3               | double        | 0.1, 0.31  | 0.1
          long         | 9007199254740993, 4    | double        | 9007199254740992, 4 | 4
          double       | -0.0, 0.5              | int           | 0, 1       | -0.0
          string       | abc, abcd, ABC         | string(3)     | abc        | abc
          date         | 2026-01-01, 2026-01-02 | timestamp     | 2026-01-01T00:00, 2026-01-02T00:01 | 2026-01-01
          """)
  void matchesKeysByValue(
      String type, String values, String otherType, String others, String expected) {
    Result result =
        workspace.run(
            """
            job: test
            components:
              left: {type: FixedFlowInput, schema: {k: "%s"}, rows: [[%s]]}
              right: {type: FixedFlowInput, schema: {k: "%s"}, rows: [[%s]]}
              map:
                type: Map
                from: left
                lookups: {right: {keys: {k: row.k}, join: inner}}
                outputs: {main: {}}
              log: {type: LogRow, from: map, format: csv}
            """
                .formatted(
                    type, values.replace(", ", "], ["), otherType, others.replace(", ", "], [")));

    assertThat(printed(result.succeeds())).isEqualTo("k " + expected);
  }

  @Test
  void columnsNamedLikeJavaWordsKeepTheirOwnValues() {
    Result result =
        workspace.run(
            """
            job: test
            components:
              words:
                type: FixedFlowInput
                schema: {value: int, class: int, row: int, order: int, my name: int}
                rows: [[1, 2, 3, 4, 5]]
              map:
                type: Map
                from: words
                lookups: {words: {keys: {class: row.value + 1, my name: 'row["my name"]'}}}
                vars: {class: {type: int, value: words.class * 10}}
                outputs:
                  main:
                    columns:
                      value: {type: int, value: row.value * 10}
                      class: {type: int, value: vars.class + 0}
                      row: {type: int, value: row.row * 10}
                      order: {type: int, value: words.order * 10}
                      type: 'words["my name"]'
              log: {type: LogRow, from: map, format: csv}
            """);

    assertThat(printed(result.succeeds())).isEqualTo("value,class,row,order,type 10,20,30,40,5");
  }

  @Test
  void reportsEveryMistakeAtOnce() {
    workspace
        .check(
            job(
                """
                lookups:
                  customers:
                    keys: {custmer: row.customer, name: row.id}
                    filterAfterMatch: true
                vars: {n: {initial: 0, value: row.id}}
                outputs:
                  reject: {}
                  lost: {takes: unmatched}
                  main:
                    allOf: [row, customers, ordrs]
                    except: [shares]
                    columns: {x: {value: row.id, key: true, required: false, pattern: yyyy}}
                """,
                "map"))
        .exits(2)
        .says(
            "customers has no column 'custmer'; did you mean 'customer'?",
            "'name' is of type string and row.id of type int",
            "filterAfterMatch needs match: first or last",
            "a variable with an initial value needs a type",
            "the output 'reject' is built in",
            "no row can be unmatched",
            "both row.customer and customers.customer would be named 'customer'",
            "there is no 'ordrs' here",
            "there is no column 'shares' to leave out; did you mean 'share'?",
            "a key is always required",
            "a pattern is for dates and times");
  }

  private Result run(String settings, String... links) {
    return workspace.run(job(settings, links));
  }

  private static String job(String settings, String... links) {
    StringBuilder job = new StringBuilder(ORDERS_AND_CUSTOMERS).append(settings.indent(4));
    for (int i = 0; i < links.length; i++) {
      job.append("  log%d: {type: LogRow, from: %s, format: csv}\n".formatted(i, links[i]));
    }
    return job.toString();
  }

  private static String printed(Result result) {
    return result.out().strip().replace('\n', ' ');
  }
}
