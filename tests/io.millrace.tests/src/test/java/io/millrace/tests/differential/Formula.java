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
    Formula test = column.test(dice);
    return new Formula(
        column.java + " != null && " + test.java,
        "(" + column.sql + " IS NOT NULL AND " + test.sql + ")",
        NEVER,
        Field.Type.BOOLEAN);
  }

  /** A condition on this column, which throws for a null. */
  Formula test(Dice dice) {
    int number = dice.below(20);
    boolean other = dice.oneIn(2);
    Field.Type truth = Field.Type.BOOLEAN;
    return switch (type) {
      case SHORT, INT, LONG -> strict("@ % 3 != 1", "@ % 3 <> 1", truth);
      case FLOAT, DOUBLE -> strict("@ > " + number, "@ > " + number, truth);
      case MONEY, WIDE ->
          other
              ? strict("@.signum() >= 0", "@ >= 0", truth)
              : strict("@.compareTo(new BigDecimal(\"7.25\")) >= 0", "@ >= 7.25", truth);
      case TEXT ->
          dice.pick(
              List.of(
                  strict("!@.startsWith(\"a\")", "NOT starts_with(@, 'a')", truth),
                  strict("!@.equals(\"é0\")", "@ <> 'é0'", truth),
                  strict("!@.isEmpty()", "@ <> ''", truth),
                  strict("@.contains(\"1\")", "contains(@, '1')", truth)));
      case DATE ->
          other
              ? strict("@.getDayOfMonth() > " + number, "day(@) > " + number, truth)
              : strict("@.isAfter(LocalDate.of(1970, 1, 3))", "@ > DATE '1970-01-03'", truth);
      case TIMESTAMP -> strict("@.getHour() == 0", "hour(@) = 0", truth);
      case TIME -> strict("@.getSecond() % 2 == 0", "second(@) % 2 = 0", truth);
      case UUID -> strict("@.toString().charAt(0) <= 0x39", "@::VARCHAR < 'a'", truth);
      case BOOLEAN -> strict("!@", "NOT @", truth);
      case TOTAL, ROUNDED -> strict("!String.valueOf(@).isEmpty()", "true", truth).neverFailing();
    };
  }

  /** An expression in which {@code @} is this column, and which throws if that is null. */
  private Formula strict(String javaValue, String sqlValue, Field.Type result) {
    return new Formula(
        javaValue.replace("@", java),
        "(" + sqlValue.replace("@", sql) + ")",
        "(" + sql + " IS NULL)",
        result);
  }

  private Formula neverFailing() {
    return new Formula(java, sql, NEVER, type);
  }

  private Formula alsoFailing(String condition) {
    return new Formula(java, sql, "(" + fails + " OR " + condition + ")", type);
  }

  /** A value computed from two of the columns, or from one if no other suits it. */
  static Formula combined(List<Formula> columns, Dice dice) {
    Formula first = dice.pick(columns);
    List<Formula> numbers =
        columns.stream().filter(column -> column.type == Field.Type.INT).toList();
    if (numbers.isEmpty()) {
      return first.derived(dice);
    }
    Formula second = dice.pick(numbers);
    String java = second.java + " % 100";
    String sql = second.sql + " % 100";
    String isNull = second.sql + " IS NULL";
    return switch (first.type) {
      case MONEY ->
          first
              .strict(
                  "@.multiply(BigDecimal.valueOf(" + java + "))",
                  "(@ * (" + sql + "))::DECIMAL(24,3)",
                  Field.Type.WIDE)
              .alsoFailing(isNull);
      case LONG -> first.strict("@ - " + java, "@ - " + sql, first.type).alsoFailing(isNull);
      case DATE ->
          first.strict("@.plusDays(" + java + ")", "@ + " + sql, first.type).alsoFailing(isNull);
      case TEXT ->
          first
              .strict(
                  "@ + \"/\" + " + second.java,
                  "coalesce(@, 'null') || '/' || coalesce(" + second.sql + "::VARCHAR, 'null')",
                  first.type)
              .neverFailing();
      default -> first.derived(dice);
    };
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
    if (type == Field.Type.INT && dice.oneIn(3)) {
      return strict(
          "@ * 100000007",
          "(((@::BIGINT * 100000007 + 2147483648) & 4294967295) - 2147483648)::INTEGER",
          type);
    }
    if (type == Field.Type.MONEY && dice.oneIn(2)) {
      return strict("@.multiply(new BigDecimal(\"0.5\"))", "(@ * 0.5)::DECIMAL(9,2)", type)
          .alsoFailing(sql + " * 50 % 1 <> 0");
    }
    if (type == Field.Type.WIDE && dice.oneIn(2)) {
      return strict("@.add(BigDecimal.ONE)", "(@ + 1)::DECIMAL(24,3)", type);
    }
    return switch (type) {
      case SHORT -> orNull("(short) (" + java + " % 100)", sql + " % 100");
      case FLOAT -> orNull(java + " + 0.125f", sql + " + 0.125::FLOAT");
      case TIMESTAMP -> orNull(java + ".plusHours(24)", sql + " + INTERVAL 24 HOUR");
      case TIME -> orNull(java + ".plusHours(12)", sql + " + INTERVAL 12 HOUR");
      case INT, LONG -> orNull(java + " % 1000 + 1", sql + " % 1000 + 1");
      case MONEY, WIDE -> orNull(java + ".negate()", "-" + sql);
      case DOUBLE -> orNull(java + " + 0.125", sql + " + 0.125");
      case TEXT -> orNull(java + " + \"é\"", sql + " || 'é'");
      case DATE -> orNull(java + ".plusDays(1)", sql + " + 1");
      case BOOLEAN -> orNull("!" + java, "NOT " + sql);
      case UUID, TOTAL, ROUNDED -> this;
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
