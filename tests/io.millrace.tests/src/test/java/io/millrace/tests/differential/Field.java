package io.millrace.tests.differential;

/** A column of a random job. */
record Field(String name, Field.Type type) {
  enum Type {
    INT("int", "INTEGER"),
    LONG("long", "BIGINT"),
    MONEY("decimal(9,2)", "DECIMAL(9,2)"),
    WIDE("decimal(24,3)", "DECIMAL(24,3)"),
    /** Only multiples of 1/8, whose sums DuckDB too gets exactly. */
    DOUBLE("double", "DOUBLE"),
    TEXT("string", "VARCHAR"),
    DATE("date", "DATE"),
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

    boolean isNumber() {
      return compareTo(DOUBLE) <= 0;
    }
  }
}
