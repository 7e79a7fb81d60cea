package io.millrace.components.jdbc.write;

import java.sql.SQLException;

/** A refusal of some rows that Millrace makes itself, to be narrowed down like a database's. */
final class Refusal extends SQLException {
  Refusal(String code, String message) {
    super(message, code);
  }

  /**
   * Keys are equal by a collation that {@link Keys} does not foresee. Smaller windows part them.
   */
  static Refusal repeatedKey() {
    return new Refusal("REPEATED_KEY", "a key is there twice");
  }
}
