package io.millrace.migrate.talend.item;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A column of a Talend schema.
 *
 * @param type Talend's, without its prefix, such as {@code Integer}
 * @param length -1 if unset, as is the precision, which counts the digits behind the point
 * @param pattern Java that gives a date's pattern
 * @param stored the name in the database
 */
public record Field(
    String name,
    String type,
    boolean nullable,
    boolean key,
    int length,
    int precision,
    String pattern,
    String stored,
    String defaultValue) {
  private static final int LONGEST_DECIMAL = 38;
  private static final Map<String, String> ZEROS =
      Map.of(
          "Integer", "0",
          "Long", "0L",
          "Short", "(short) 0",
          "Byte", "(short) 0",
          "Float", "0f",
          "Double", "0d",
          "Boolean", "false");

  /** Reads a {@code column}, or an entry of a tMap's table. */
  public static Field of(Element column) {
    String type = column.get("type").replaceFirst("^id_", "");
    String stored = column.get("originalDbColumnName");
    return new Field(
        column.get("name"),
        type.isEmpty() ? "String" : type,
        column.is("nullable"),
        column.is("key"),
        column.number("length"),
        column.number("precision"),
        column.get("pattern"),
        stored.isBlank() ? column.get("name") : stored,
        column.get("defaultValue").strip());
  }

  /** Reads a column of the repository, which has other names for the same facts. */
  public static Field ofFeature(Element feature) {
    return of(
        feature
            .with("name", feature.get("label"))
            .with("type", feature.get("talendType"))
            .with("nullable", String.valueOf(!feature.get("nullable").equals("false"))));
  }

  public static Field of(String name, String type) {
    return new Field(name, type, true, false, -1, -1, "", name, "");
  }

  /** The inverse of {@link #of(Element)}. */
  Element toElement(String kind) {
    return Element.of(
        kind,
        "name",
        name,
        "type",
        type,
        "nullable",
        "" + nullable,
        "length",
        "" + length,
        "precision",
        "" + precision,
        "pattern",
        pattern);
  }

  public static List<String> names(List<Field> fields) {
    return fields.stream().map(Field::name).toList();
  }

  public static @Nullable Field find(List<Field> fields, String name) {
    return fields.stream().filter(field -> field.name.equals(name)).findFirst().orElse(null);
  }

  public Field named(String other) {
    return new Field(other, type, nullable, key, length, precision, pattern, stored, defaultValue);
  }

  public Field retyped(String other) {
    return new Field(name, other, nullable, key, length, precision, pattern, stored, defaultValue);
  }

  public Field asNullable() {
    return new Field(name, type, true, key, length, precision, pattern, stored, defaultValue);
  }

  /** The job file's type. Lengths are left out, since Talend's flows do not enforce them. */
  public String jobType() {
    return switch (type) {
      case "String", "Character", "Document" -> "string";
      case "Integer" -> "int";
      case "Byte", "Short" -> "short";
      case "Long", "Float", "Double", "Boolean" -> type.toLowerCase(Locale.ROOT);
      case "BigDecimal" -> "decimal";
      case "Date" -> "timestamp";
      case "byte[]" -> "bytes";
      default -> "object";
    };
  }

  /** The type with {@code required}, which only a primitive is in Talend's flows. */
  public String declaration() {
    return jobType() + (isPrimitive() ? " required" : "");
  }

  /** The column as a new table has it, with its length and key. */
  public String definition() {
    String sized = jobType();
    if (isText() && length > 0) {
      sized = "string(" + length + ")";
    } else if (sized.equals("decimal")
        && length > 0
        && length <= LONGEST_DECIMAL
        && precision <= length) {
      sized = "decimal(" + length + "," + Math.max(0, precision) + ")";
    }
    return sized + (key ? " key" : nullable ? "" : " required");
  }

  /** The column when it holds its value's text. */
  public Field asText() {
    return of(name, "String");
  }

  public boolean isPrimitive() {
    return !nullable && ZEROS.containsKey(type);
  }

  public boolean isText() {
    return jobType().equals("string");
  }

  public boolean isDate() {
    return type.equals("Date");
  }

  public boolean isWhole() {
    return List.of("short", "int", "long").contains(jobType());
  }

  public boolean isNumber() {
    return isWhole() || List.of("float", "double", "decimal").contains(jobType());
  }

  /** Java for what the column holds when nothing was assigned. */
  public String unset() {
    return nullable ? "null" : ZEROS.getOrDefault(type, "null");
  }
}
