package io.millrace.tests.differential;

import java.util.EnumSet;

/** A column of a random job. */
record Field(String name, Field.Type type) {
  enum Type {
    SHORT("short", "SMALLINT"),
    INT("int", "INTEGER"),
    LONG("long", "BIGINT"),
    MONEY("decimal(9,2)", "DECIMAL(9,2)"),
    WIDE("decimal(24,3)", "DECIMAL(24,3)"),
    /** These two hold only multiples of 1/8, whose sums DuckDB too gets exactly. */
    FLOAT("float", "FLOAT"),
    DOUBLE("double", "DOUBLE"),
    TEXT("string", "VARCHAR"),
    DATE("date", "DATE"),
    TIMESTAMP("timestamp", "TIMESTAMP"),
    TIME("time", "TIME"),
    UUID("uuid", "UUID"),
    BOOLEAN("boolean", "BOOLEAN"),
    /** An aggregate's exact number, which later steps only pass on, group and sort. */
    TOTAL("", ""),
    /** An average or deviation, whose last digits may differ, so later steps only pass it on. */
    ROUNDED("", "");

    final String declaration;
    final String sql;

    Type(String declaration, String sql) {
      this.declaration = declaration;
      this.sql = sql;
    }

    boolean isInFiles() {
      return !sql.isEmpty();
    }

    /** Whether a key of this type can equal one of the other. */
    boolean joins(Type other) {
      return this == other
          || (isNumber() && other.isNumber())
          || EnumSet.of(this, other).equals(EnumSet.of(DATE, TIMESTAMP));
    }

    /** How to read an output's column: as text, unless DuckDB would spell the value otherwise. */
    String readAs() {
      return this == FLOAT || this == TIMESTAMP || this == TIME ? sql : "VARCHAR";
    }

    boolean isNumber() {
      return compareTo(DOUBLE) <= 0;
    }
  }
}
