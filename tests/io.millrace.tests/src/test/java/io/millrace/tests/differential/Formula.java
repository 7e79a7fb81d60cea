package io.millrace.tests.differential;

import java.util.List;

/**
 * One expression in Java and in SQL.
 *
 * @param fails the SQL condition under which the Java throws
 */
record Formula(String java, String sql, String fails, Field.Type type) {
  private static final String NEVER = "false";

  static Formula column(String variable, Field field) {
    return new Formula(variable + "." + field.name(), field.name(), NEVER, field.type());
  }

  /** A condition on one of the columns, which is never null. */
  static Formula condition(List<Formula> columns, Dice dice) {
    Formula column = dice.pick(columns);
    int number = dice.below(20);
    return switch (column.type) {
      case INT, LONG -> column.test("%s %% 3 != 1", "%s %% 3 <> 1");
      case DOUBLE -> column.test("%s > " + number, "%s > " + number);
      case MONEY, WIDE -> column.test("%s.signum() >= 0", "%s >= 0");
      case TEXT -> column.test("!%s.startsWith(\"a\")", "NOT starts_with(%s, 'a')");
      case DATE -> column.test("%s.getDayOfMonth() > " + number, "day(%s) > " + number);
      case BOOLEAN -> column.test("%s", "%s");
      case TOTAL, ROUNDED -> column.test("true", "true");
    };
  }

  private Formula test(String javaTest, String sqlTest) {
    return new Formula(
        java + " != null && " + javaTest.replace("%s", java).replace("%%", "%"),
        "(" + sql + " IS NOT NULL AND " + sqlTest.replace("%s", sql).replace("%%", "%") + ")",
        NEVER,
        Field.Type.BOOLEAN);
  }

  /** A value computed from this column. Some throw for some rows. */
  Formula derived(Dice dice) {
    if (type == Field.Type.INT && dice.oneIn(2)) {
      return new Formula(
          "1000 / (" + java + " % 17)",
          "1000 // nullif(" + sql + " % 17, 0)",
          "coalesce(" + sql + " % 17 = 0, true)",
          type);
    }
    return switch (type) {
      case INT, LONG -> orNull(java + " % 1000 + 1", sql + " % 1000 + 1");
      case MONEY, WIDE -> orNull(java + ".negate()", "-" + sql);
      case DOUBLE -> orNull(java + " + 0.125", sql + " + 0.125");
      case TEXT -> orNull(java + " + \"é\"", sql + " || 'é'");
      case DATE -> orNull(java + ".plusDays(1)", sql + " + 1");
      case BOOLEAN -> orNull("!" + java, "NOT " + sql);
      case TOTAL, ROUNDED -> this;
    };
  }

  private Formula orNull(String javaValue, String sqlValue) {
    return new Formula(java + " == null ? null : " + javaValue, "(" + sqlValue + ")", NEVER, type);
  }

  /** As a YAML scalar. */
  String quoted() {
    return "'" + java + "'";
  }

  /** As a column or variable of a Map. */
  String declaration() {
    return type.isInFiles() ? "{type: '" + type.declaration + "', value: " + quoted() + "}" : java;
  }
}
