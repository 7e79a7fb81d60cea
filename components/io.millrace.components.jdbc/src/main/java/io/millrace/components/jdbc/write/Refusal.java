package io.millrace.components.jdbc.write;

import java.sql.SQLException;

/** A refusal of some rows that Millrace makes itself, to be narrowed down like a database's. */
final class Refusal extends SQLException {
  Refusal(String code, String message) {
    super(message, code);
  }
}
