package io.millrace.api.data;

import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One column of a schema.
 *
 * @param required whether null is refused; true of every key column
 * @param pattern how a date or time is spelt in text, as a {@code DateTimeFormatter} pattern
 * @param source the name in the file or table, where it differs from {@code name}
 */
public record Column(
    String name,
    DataType type,
    boolean required,
    boolean key,
    @Nullable String pattern,
    @Nullable String source)
    implements Serializable {

  public Column {
    required |= key;
  }

  /** A column that may be null. */
  public static Column of(String name, DataType type) {
    return new Column(name, type, false, false, null, null);
  }

  public Column asRequired() {
    return new Column(name, type, true, key, pattern, source);
  }

  public Column asKey() {
    return new Column(name, type, true, true, pattern, source);
  }

  /** The same column, neither required nor a key. */
  public Column asOptional() {
    return new Column(name, type, false, false, pattern, source);
  }

  public Column withName(String newName) {
    return new Column(newName, type, required, key, pattern, source);
  }

  public Column withType(DataType newType) {
    return new Column(name, newType, required, key, pattern, source);
  }

  public Column withPattern(@Nullable String newPattern) {
    return new Column(name, type, required, key, newPattern, source);
  }

  public Column withSource(@Nullable String newSource) {
    return new Column(name, type, required, key, pattern, newSource);
  }

  // Written out for the same reason as DataType's.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Column column
        && name.equals(column.name)
        && type.equals(column.type)
        && required == column.required
        && key == column.key
        && Objects.equals(pattern, column.pattern)
        && Objects.equals(source, column.source);
  }

  @Override
  public int hashCode() {
    return name.hashCode() * 31 + type.hashCode();
  }

  /** The name that a reader looks for in its file or table. */
  public String sourceName() {
    return source == null ? name : source;
  }

  /** The short form in a job file, such as {@code int key}. */
  public String declaration() {
    return type + (key ? " key" : required ? " required" : "");
  }
}
