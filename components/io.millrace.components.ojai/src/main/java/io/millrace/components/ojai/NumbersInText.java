package io.millrace.components.ojai;

import static java.util.Objects.requireNonNull;

import io.millrace.api.data.DataType;
import io.millrace.api.data.ValueException;
import io.millrace.ojai.driver.document.FieldReader;
import io.millrace.ojai.driver.document.FieldWriter;
import io.millrace.ojai.driver.document.PackedDocument;
import io.millrace.ojai.driver.document.Trees;
import io.millrace.ojai.driver.query.Search;
import io.millrace.support.text.ValueText;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ojai.Document;
import org.ojai.Value;

/**
 * OJAI compares no text with a number, yet {@code textColumns}, and MapR-DB for decimals, store
 * numbers as text. So a query also asks for the documents that have text in such a field, and those
 * are tested here, with each number in a stand-in field.
 */
final class NumbersInText {
  private final List<List<String>> paths;
  private final byte[][][] names;
  private final Predicate<@Nullable Object> exact;

  /** Takes the fields, and the query in terms of their {@link #standIn}s. */
  NumbersInText(List<List<String>> paths, String exactQuery) {
    this.paths = paths;
    names =
        paths.stream()
            .map(path -> path.stream().map(FieldWriter::utf8).toArray(byte[][]::new))
            .toArray(byte[][][]::new);
    exact = new Search().where(exactQuery).filter();
  }

  static String standIn(int index) {
    return "millrace_number_" + index;
  }

  /** Whether a document that the store has picked meets the query. */
  boolean passes(Document document) {
    PackedDocument packed = PackedDocument.in(document);
    if (packed != null && !holdsText(packed)) {
      return true;
    }
    Map<String, @Nullable Object> tree =
        packed == null ? Trees.fields(requireNonNull(Trees.copyOf(document))) : packed.tree();
    boolean anyText = false;
    for (int index = 0; index < paths.size(); index++) {
      Object value = tree;
      for (String name : paths.get(index)) {
        value = value instanceof Map<?, ?> parent ? parent.get(name) : null;
      }
      anyText |= value instanceof String;
      tree.put(standIn(index), value instanceof String text ? number(text) : value);
    }
    return !anyText || exact.test(tree);
  }

  private boolean holdsText(PackedDocument document) {
    for (byte[][] path : names) {
      FieldReader reader = document.fields();
      for (int depth = 0; reader.nextField(); ) {
        if (!reader.isNamed(path[depth])) {
          reader.skip();
        } else if (++depth == path.length || reader.type() != Value.TYPE_CODE_MAP) {
          if (reader.type() == Value.TYPE_CODE_STRING) {
            return true;
          }
          break;
        }
      }
    }
    return false;
  }

  private static Object number(String text) {
    try {
      return ValueText.parse(text.endsWith("Infinity") ? DataType.DOUBLE : DataType.DECIMAL, text);
    } catch (ValueException noNumber) {
      return text;
    }
  }
}
