package io.millrace.studio.forms.schema;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.model.project.SchemaReader;
import io.millrace.studio.forms.data.Plain;
import io.millrace.studio.ui.Ui;
import io.millrace.support.text.ValueText;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One column in the schema editor, as typed. It may be wrong, and is saved all the same.
 *
 * @param origin its name when the editor was opened; null for a new one
 * @param spelling as the file has it, which stays while only the name changes
 */
record ColumnDraft(
    @Nullable String origin, String name, Map<Part, String> parts, @Nullable Object spelling) {
  /** What a column has beside its name. */
  enum Part {
    KEY,
    TYPE,
    LENGTH,
    SCALE,
    NULLABLE,
    PATTERN,
    SOURCE
  }

  private static final Pattern DECLARATION =
      Pattern.compile(
          "(?is)\\s*(.*?)\\s*(?:\\(\\s*([^,)]*?)\\s*(?:,\\s*([^)]*?)\\s*)?\\))?((?:\\s+(?:key|required))*)\\s*");

  static ColumnDraft read(@Nullable String origin, String name, @Nullable Object data) {
    Map<String, @Nullable Object> details = Plain.map(data);
    String declaration = Plain.text(data instanceof Map<?, ?> ? details.get("type") : data);
    Matcher parsed = DECLARATION.matcher(declaration);
    if (!parsed.matches()) {
      throw new IllegalStateException("any text fits the pattern");
    }
    String flags = parsed.group(4).toLowerCase(Locale.ROOT);
    boolean key = flag(details.get("key"), flags.contains("key"));
    Map<Part, String> parts = new EnumMap<>(Part.class);
    parts.put(Part.KEY, String.valueOf(key));
    parts.put(Part.TYPE, parsed.group(1));
    parts.put(Part.LENGTH, requireNonNullElse(parsed.group(2), ""));
    parts.put(Part.SCALE, requireNonNullElse(parsed.group(3), ""));
    parts.put(
        Part.NULLABLE,
        String.valueOf(!key && !flag(details.get("required"), flags.contains("required"))));
    parts.put(Part.PATTERN, Plain.text(details.get("pattern")));
    parts.put(Part.SOURCE, Plain.text(details.get("source")));
    return new ColumnDraft(origin, name, parts, data);
  }

  String get(Part part) {
    return requireNonNull(parts.get(part));
  }

  boolean is(Part part) {
    return Boolean.parseBoolean(get(part));
  }

  boolean hasType(Kind kind) {
    return get(Part.TYPE).equalsIgnoreCase(kind.toString());
  }

  /** Whether the part means anything for the column's type. */
  boolean takes(Part part) {
    return switch (part) {
      case LENGTH -> hasType(Kind.STRING) || hasType(Kind.DECIMAL);
      case SCALE -> hasType(Kind.DECIMAL);
      case PATTERN ->
          Stream.of(Kind.values())
              .anyMatch(
                  kind ->
                      hasType(kind)
                          && (kind.isTemporal() || kind == Kind.STRING || kind == Kind.OBJECT));
      default -> true;
    };
  }

  ColumnDraft named(String newName) {
    return new ColumnDraft(origin, newName, parts, spelling);
  }

  ColumnDraft with(Part part, String value) {
    if (value.equals(get(part))) {
      return this;
    }
    Map<Part, String> changed = new EnumMap<>(parts);
    changed.put(part, value);
    ColumnDraft column = new ColumnDraft(origin, name, changed, null);
    if (part == Part.TYPE) {
      // A whole type may be typed, as in decimal(10,2).
      ColumnDraft typed = read(null, name, value);
      Stream.of(Part.TYPE, Part.LENGTH, Part.SCALE)
          .forEach(own -> changed.put(own, typed.get(own)));
      changed.put(Part.PATTERN, column.takes(Part.PATTERN) ? get(Part.PATTERN) : "");
    } else if (part == Part.KEY && column.is(Part.KEY)) {
      changed.put(Part.NULLABLE, "false");
    } else if (part == Part.NULLABLE && column.is(Part.NULLABLE)) {
      changed.put(Part.KEY, "false");
    }
    return column;
  }

  /** The column as a job file spells it. */
  Object data() {
    if (spelling != null) {
      return spelling;
    }
    String declaration = type() + (is(Part.KEY) ? " key" : is(Part.NULLABLE) ? "" : " required");
    Map<String, String> details = new LinkedHashMap<>();
    details.put("type", declaration);
    details.put("pattern", get(Part.PATTERN));
    details.put("source", get(Part.SOURCE));
    details.values().removeIf(String::isEmpty);
    return details.size() > 1 ? details : declaration;
  }

  List<String> problems(Part part) {
    try {
      if (part == Part.TYPE) {
        DataType.parse(type());
      } else if (part == Part.PATTERN && !get(part).isEmpty()) {
        ValueText.pattern(get(part));
      }
      return List.of();
    } catch (IllegalArgumentException e) {
      return List.of(part == Part.TYPE ? SchemaReader.typeMistake(type(), e) : Ui.describe(e));
    }
  }

  private String type() {
    String sizes = get(Part.LENGTH) + (get(Part.SCALE).isEmpty() ? "" : "," + get(Part.SCALE));
    return get(Part.TYPE) + (sizes.isEmpty() ? "" : "(" + sizes + ")");
  }

  private static boolean flag(@Nullable Object stated, boolean otherwise) {
    return stated == null ? otherwise : Boolean.parseBoolean(Plain.text(stated));
  }
}
