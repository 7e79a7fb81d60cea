package io.millrace.model.check;

import org.junit.jupiter.api.Test;

class ExpressionMessagesTest extends CheckFixture {
  @Test
  void anUnknownNameStandsAtItsExactColumn() {
    assertProblems(
        check(
            ORDERS
                + """
                  a:
                    type: Filter
                    from: orders
                    condition: >
                      "row.nope".equals(row.note) && BigDecimal.ONE != null
                      && row.amont.intValue() > context.minimun + ${minimu}
                  b: {type: Say, when: 'row.id > globals["orders"].NB_LIN + globals.orders'}
                context: {minimum: 1}
                """),
        """
        8:14: 'row' has no column 'amont'; did you mean 'amount'?
        8:41: there is no context parameter 'minimun'; did you mean 'minimum'?
        8:53: there is no context parameter 'minimu'; did you mean 'minimum'?
        9:25: there is no 'row' here, only context, globals
        9:52: 'orders' has no value 'NB_LIN'; did you mean 'NB_LINE'?
        9:69: name one of the values of 'orders', such as globals.orders.NB_LINE
        """);
  }

  @Test
  void commonSlipsNameTheirFix() {
    assertProblems(
        checkWith(
            """
            lands: {type: Rows, schema: {id: int, Land Name: string}}
            map:
              type: Map
              from: orders
              lookups: {lands: {keys: {id: row.note}}}
              columns:
                a: amount
                b: {type: string, value: "open"}
                c: row.id + 1
                d: land.id
                e: lands.LandName
                f: {type: long, value: "Stream.of(row).map(rows -> rows.id).count()"}
            """),
        """
        7:34: row.note is string, but int is needed here
        9:10: this is Java; write row.amount for the column
        10:33: this is Java; write '"open"', with both kinds of quote, for the text
        11:10: only a plain column goes without a type; state one, as in {type: string, value: ...}
        12:10: there is no 'land' here; did you mean 'lands'?
        13:16: 'lands' has no column 'LandName'; did you mean lands["Land Name"]?
        """);
  }

  @Test
  void aMisspeltColumnHidesNoMistakeDownstream() {
    assertProblems(
        checkWith(
            """
            map: {type: Map, from: orders, columns: {total: row.amont}}
            sum: {type: Sum, from: map, groupBy: totl}
            some: {type: Filter, from: sum, condition: row.total > 0}
            """),
        """
        3:55: 'row' has no column 'amont'; did you mean 'amount'?
        4:40: there is no column 'totl'; did you mean 'total'?
        """);
  }

  @Test
  void noExpressionMayReadColumnsThatOnlyARunFinds() {
    assertProblems(
        checkWith(
            """
            in: {type: Table, connection: {url: "jdbc:h2:x"}}
            sum: {type: Sum, from: in, groupBy: id}
            some: {type: Filter, from: sum, condition: row.count > 0}
            map: {type: Map, from: orders, lookups: {in: {keys: {id: row.id}}}, columns: {a: row.id}}
            each: {type: Say, forEach: in, message: "${in.id}", when: globals.in.id > 0}
            """),
        """
        5:46: this reads row.count, but the columns of 'in' are known only at run time; give it a 'schema'
        6:3: 'map' has expressions, but the columns of 'in' are known only at run time; give it a 'schema'
        7:72: this reads a column, but the columns of 'in' are known only at run time; give it a 'schema'
        """);
  }
}
