package io.millrace.components.hdfs;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.millrace.api.Planner;
import io.millrace.support.delimited.Dialect;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The settings that say how fields and records are told apart. */
interface Delimited {
  @Nullable String fieldSeparator();

  @Nullable String lineSeparator();

  String quote();

  @Nullable String escape();

  @Nullable String nullText();

  default Dialect dialect() {
    return new Dialect(
        Dialect.unescape(requireNonNullElse(fieldSeparator(), ",")),
        quote(),
        requireNonNullElse(escape(), ""),
        Dialect.unescape(requireNonNullElse(lineSeparator(), "\n")),
        requireNonNullElse(nullText(), ""));
  }

  default void checkDialect(Planner planner) {
    if (Stream.of("fieldSeparator", "lineSeparator", "quote", "escape", "nullText")
        .allMatch(planner::isKnown)) {
      try {
        dialect();
      } catch (IllegalArgumentException e) {
        // The message starts with the setting's key.
        String message =
            requireNonNull(e.getMessage()).replaceFirst("^separator", "fieldSeparator");
        planner.problem(message, message.substring(0, message.indexOf(' ')));
      }
    }
  }
}
