package io.millrace.model.project;

import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.Schema;
import io.millrace.model.Problems;
import io.millrace.model.yaml.Expect;
import io.millrace.model.yaml.Keys;
import io.millrace.model.yaml.Mapping;
import io.millrace.model.yaml.Node;
import io.millrace.model.yaml.Pair;
import io.millrace.model.yaml.Scalar;
import io.millrace.support.text.Names;
import io.millrace.support.text.ValueText;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the columns of an inline schema or a schema file. */
public final class SchemaReader {
  private static final List<String> KEYS = List.of("type", "required", "key", "pattern", "source");
  private static final List<String> FLAGS = List.of("required", "key");

  /** What people who come from SQL or Java write. */
  private static final Map<String, String> FOREIGN_TYPES =
      Map.ofEntries(
          Map.entry("integer", "int"),
          Map.entry("bigint", "long"),
          Map.entry("smallint", "short"),
          Map.entry("varchar", "string"),
          Map.entry("char", "string"),
          Map.entry("text", "string"),
          Map.entry("bool", "boolean"),
          Map.entry("numeric", "decimal"),
          Map.entry("number", "decimal"),
          Map.entry("bigdecimal", "decimal"),
          Map.entry("datetime", "timestamp"),
          Map.entry("json", "document"),
          Map.entry("blob", "bytes"));

  private final Problems problems;
  private boolean doubtful;

  public SchemaReader(Problems problems) {
    this.problems = problems;
  }

  /** Whether a column that was read got a stand-in for its type, or there were none. */
  public boolean isDoubtful() {
    return doubtful;
  }

  /**
   * Reads every column, even one with a mistake.
   *
   * @param whole where to report that there are none
   */
  public Schema read(Collection<Pair> pairs, Node whole) {
    List<Column> columns = new ArrayList<>();
    for (Pair pair : pairs) {
      if (pair.name().isEmpty()) {
        problems.add(pair.key().position(), "a column needs a name");
      } else {
        columns.add(column(pair));
      }
    }
    if (pairs.isEmpty()) {
      problems.add(whole.position(), "a schema needs a column, such as 'id: int'");
      doubtful = true;
    }
    return new Schema(columns);
  }

  private Column column(Pair pair) {
    if (!(pair.value() instanceof Mapping details)) {
      return declared(pair, pair.value());
    }
    Keys keys = Expect.keys(details.pairs(), KEYS, "a column", problems);
    Column column = declared(pair, keys.get("type"));
    return new Column(
        column.name(),
        column.type(),
        Expect.flag(keys.get("required"), column.required(), "'required'", problems),
        Expect.flag(keys.get("key"), column.key(), "'key'", problems),
        pattern(Expect.scalar(keys.get("pattern"), "'pattern'", problems), column.type()),
        Expect.text(keys.get("source"), "'source'", problems));
  }

  /** Reads the short form, such as {@code decimal(10, 2) required}. */
  private Column declared(Pair pair, @Nullable Node node) {
    if (!(node instanceof Scalar scalar) || scalar.isNull()) {
      problems.add(
          pair.key().position(),
          "the column '" + pair.name() + "' needs a type, such as string, int or date");
      doubtful = true;
      return Column.of(pair.name(), DataType.OBJECT);
    }
    String text = scalar.text().strip();
    int typeEnd = text.indexOf('(') >= 0 ? text.indexOf(')') + 1 : text.indexOf(' ');
    int at = typeEnd <= 0 ? text.length() : typeEnd;
    Column column = Column.of(pair.name(), type(scalar, text.substring(0, at)));
    for (String word : text.substring(at).split(" ", -1)) {
      if (word.equalsIgnoreCase("key")) {
        column = column.asKey();
      } else if (word.equalsIgnoreCase("required")) {
        column = column.asRequired();
      } else if (!word.isEmpty()) {
        problems.add(
            scalar.positionOf(at), "'" + word + "' cannot follow a type" + Names.hint(word, FLAGS));
        break;
      }
      at += word.length() + 1;
    }
    return column;
  }

  private DataType type(Scalar scalar, String text) {
    try {
      return DataType.parse(text);
    } catch (IllegalArgumentException e) {
      String meant = meantType(text);
      problems.add(scalar.position(), typeMistake(text, e));
      doubtful |= meant == null;
      return meant == null ? DataType.OBJECT : DataType.parse(meant);
    }
  }

  /** The message for a text that {@link DataType#parse} refused. */
  public static String typeMistake(String text, IllegalArgumentException refusal) {
    if (text.contains("${")) {
      return "a type cannot hold a macro, as it is read before the run";
    }
    String meant = meantType(text);
    return meant == null || meant.equalsIgnoreCase(kindOf(text))
        ? String.valueOf(refusal.getMessage())
        : "'" + kindOf(text) + "' is not a type; did you mean '" + meant + "'?";
  }

  private static @Nullable String meantType(String text) {
    String foreign = FOREIGN_TYPES.get(Names.fold(kindOf(text)));
    return foreign != null
        ? foreign
        : Names.nearest(kindOf(text), Stream.of(Kind.values()).map(Kind::toString).toList());
  }

  private static String kindOf(String text) {
    return text.split("\\(", 2)[0].strip();
  }

  private @Nullable String pattern(@Nullable Scalar pattern, DataType type) {
    if (pattern == null) {
      return null;
    }
    if (!type.kind().isTemporal() && type.kind() != Kind.STRING && type.kind() != Kind.OBJECT) {
      problems.add(
          pattern.position(), "a pattern spells a date or time, and this column is " + type);
      return null;
    }
    try {
      ValueText.pattern(pattern.text());
      return pattern.text();
    } catch (IllegalArgumentException e) {
      problems.add(pattern.position(), String.valueOf(e.getMessage()));
      return null;
    }
  }
}
