package io.millrace.model.check;

import org.junit.jupiter.api.Test;

class WiringMessagesTest extends CheckFixture {
  @Test
  void aLinkMustLeadFromAnOutputToAnInput() {
    assertProblems(
        checkWith(
            """
            a: {type: Filter, from: ordres, condition: row.whatever}
            b: {type: Store, from: a.esle}
            c: {type: Store, from: b}
            d: {type: Store}
            e: {type: Say, from: orders}
            f: {type: Map, from: [orders, orders.main], columns: {id: row.id}}
            g: {type: Say, after: orders.reject, onError: }
            h: {type: Say, forEach: d, after: "a, b"}
            """),
        """
        3:27: there is no component 'ordres'; did you mean 'orders'?
        4:26: 'a' has no output 'esle'; did you mean 'else'?
        5:26: 'b' passes on no rows, as it is a Store; use 'after' to follow it
        6:3: 'd' needs 'from', the component whose rows it takes
        7:24: Say takes no rows; use 'after' or 'forEach' in place of 'from'
        8:33: 'orders' is listed twice
        8:33: Map takes the rows of only one link
        9:25: 'after' takes the ID of a component, without an output
        9:40: 'onError' needs the ID of a component
        10:27: 'd' passes on no rows, as it is a Store; use 'after' to follow it
        10:37: several IDs go in brackets: [a, b]
        """);
  }

  @Test
  void severalLinksNeedTheSameColumns() {
    assertProblems(
        checkWith(
            """
            other: {type: Rows, schema: {id: long}}
            fewer: {type: Rows, schema: {id: int}}
            a: {type: Store, from: [orders, other, fewer, orders.reject]}
            """),
        """
        5:35: the links of 'from' need the same columns, but 'other' has 'id: long' where 'orders' has 'id: int'
        5:42: the links of 'from' need the same columns, but 'fewer' lacks 'amount: decimal(10,2)'
        5:49: the links of 'from' need the same columns, but 'orders.reject' has 'errorCode: string', which 'orders' lacks
        """);
  }

  @Test
  void circlesAreSpeltOut() {
    assertProblems(
        checkWith(
            """
            tail: {type: Store, from: a, after: orders}
            a: {type: Sum, from: c}
            b: {type: Sum, from: a}
            c: {type: Sum, from: b}
            x: {type: Say, after: z}
            y: {type: Say, onError: x}
            z: {type: Say, after: y}
            self: {type: Store, from: orders, after: orders}
            """),
        """
        4:24: rows would go round in a circle: a -> b -> c -> a
        7:25: these subjobs wait for each other: x for z, z for y, y for x
        10:44: 'orders' is in the same subjob as 'self', so it cannot start it
        """);
  }

  @Test
  void aSubjobIsPartOfOneLoopOrOfNestedOnes() {
    assertProblems(
        checkWith(
            """
            days: {type: Rows, schema: {day: date}}
            lines: {type: Rows, schema: {line: int}, forEach: orders}
            nested: {type: Say, forEach: lines, message: "${orders.id} ${lines.line}"}
            both: {type: Say, forEach: [orders, days]}
            mixed: {type: Say, forEach: days, after: lines}
            """),
        """
        6:39: this subjob already runs for each row of 'orders'
        7:31: this subjob would run for each row of 'orders' and for each row of 'days'; it can be part of only one of these loops
        """);
  }

  @Test
  void aLoopCannotWaitForItsOwnEnd() {
    assertProblems(
        checkWith(
            """
            done: {type: Say, after: orders}
            late: {type: Say, forEach: orders, after: done}
            twice: {type: Say, forEach: orders, after: orders}
            """),
        """
        4:45: these subjobs wait for each other: late for done, done for orders; a subjob ends only when the loops over its rows have
        5:46: this subjob is in a loop over the rows of that one, which ends only when the loop has; remove 'after: orders'
        """);
  }

  @Test
  void aComponentsValuesExistOnlyAfterItHasRun() {
    assertProblems(
        checkWith(
            """
            early: {type: Say, message: "${late.NB_LINE}"}
            own: {type: Filter, from: orders, condition: globals.orders.NB_LINE > 0}
            late: {type: Say, message: "${orders.NB_LINES} ${orders.id} ${ordrs.NB_LINE}"}
            off: {type: Say, active: false}
            loop: {type: Say, forEach: orders, message: "${orders.amont} ${off.NB_LINE}"}
            """),
        """
        3:34: 'late' has not run yet; give 'early' the trigger 'after: late'
        4:56: 'orders' has not run yet: its values exist only once this subjob has ended
        5:40: 'orders' has no value 'NB_LINES'; did you mean 'NB_LINE'?
        5:59: the column 'id' has a value only under 'forEach: orders'
        5:65: there is no component 'ordrs'; did you mean 'orders'?
        7:57: 'orders' has no value 'amont'; did you mean 'amount'?
        7:66: 'off' never runs, because it or what it depends on is deactivated
        """);
  }
}
