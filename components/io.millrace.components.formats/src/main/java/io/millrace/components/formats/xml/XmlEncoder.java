package io.millrace.components.formats.xml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Vector;
import io.millrace.components.formats.fields.KeptRecords;
import io.millrace.components.formats.fields.Splitter;
import io.millrace.components.formats.fields.TextFormat;
import io.millrace.components.formats.fields.TextTable;
import io.millrace.components.formats.rows.Help;
import io.millrace.components.formats.tree.Language;
import io.millrace.components.formats.tree.ManyMatches;
import io.millrace.components.formats.tree.Markup;
import io.millrace.components.formats.tree.Selection;
import io.millrace.components.formats.tree.TreeSplitter;
import io.millrace.support.delimited.value.TextBuffer;
import io.millrace.support.delimited.value.ValueWriter;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Spells rows as the elements of a shape. Threads may share one for {@link Rows#writeRow}; {@link
 * Rows#add} remembers which elements around the rows are open.
 */
final class XmlEncoder {
  private final Schema schema;
  private final Style style;
  private final ValueWriter[] writers;
  private final List<Tag> levels = new ArrayList<>();

  /** How each open element around the rows starts. */
  private byte[][] open = {};

  /** An element's constant text. */
  private record Tag(
      byte[] start,
      List<Attribute> attributes,
      int text,
      boolean markup,
      List<Tag> children,
      byte[] end,
      int[] columns) {}

  private record Attribute(byte[] start, int column) {}

  /**
   * How values are spelt.
   *
   * @param indent what each level adds before an element; null if elements start no lines
   */
  record Style(
      Charset encoding,
      @Nullable String indent,
      boolean nullAsEmpty,
      boolean escapeQuotes,
      String decimalSeparator,
      Map<String, String> patterns) {}

  XmlEncoder(Schema schema, XmlShape shape, Style style) {
    this.schema = schema;
    this.style = style;
    writers = TextFormat.writers(schema, style.decimalSeparator.charAt(0), style.patterns);
    StringBuilder declarations = new StringBuilder();
    shape
        .namespaces()
        .forEach(
            (prefix, uri) ->
                declarations
                    .append(prefix.equals("xmlns") ? " xmlns" : " xmlns:" + prefix)
                    .append("=\"")
                    .append(Markup.escape(uri, true))
                    .append('"'));
    for (XmlShape.Element level : shape.levels()) {
      boolean around = levels.size() < shape.levels().size() - 1;
      levels.add(
          tag(
              level,
              levels.isEmpty() ? declarations.toString() : "",
              style.indent == null ? "" : "\n" + style.indent.repeat(levels.size()),
              around));
    }
  }

  private static Splitter markupReader() {
    Schema whole = Schema.of(Column.of("markup", DataType.STRING).withSource("outer-xml(.)"));
    var options = new Selection.Options("/*", ManyMatches.REJECT, false, Help.MAX_RECORD_MEGABYTES);
    return new TreeSplitter(
        new Selection(new Language(Map.of()), whole, options),
        XmlNodes.ofTexts(Help.MAX_RECORD_MEGABYTES));
  }

  private Tag tag(XmlShape.Element element, String declarations, String line, boolean around) {
    List<Integer> columns = new ArrayList<>(element.attributes.values());
    List<Attribute> attributes = new ArrayList<>();
    element.attributes.forEach(
        (name, column) -> attributes.add(new Attribute(bytes(" " + name + "=\""), column)));
    List<Tag> children = new ArrayList<>();
    for (XmlShape.Element child : element.children.values()) {
      children.add(tag(child, "", style.indent == null ? "" : line + style.indent, false));
      IntStream.of(children.get(children.size() - 1).columns).forEach(columns::add);
    }
    if (element.text >= 0) {
      columns.add(element.text);
    }
    return new Tag(
        bytes(element.markup ? line : line + "<" + element.name + declarations),
        attributes,
        element.text,
        element.markup,
        children,
        bytes((children.isEmpty() && !around ? "" : line) + "</" + element.name + ">"),
        columns.stream().mapToInt(Integer::intValue).toArray());
  }

  private static byte[] bytes(String text) {
    return text.getBytes(UTF_8);
  }

  /** Whether any column stands in an element around the rows. */
  boolean hasGroups() {
    return around().stream().anyMatch(level -> level.columns.length > 0);
  }

  private List<Tag> around() {
    return levels.subList(0, levels.size() - 1);
  }

  /** The start of the first so many elements around the rows, without any column. */
  String bareStart(int count) {
    return levels.subList(0, count).stream()
        .map(level -> new String(level.start, UTF_8) + ">")
        .collect(Collectors.joining());
  }

  /** The ends of the first so many. */
  String end(int count) {
    StringBuilder ends = new StringBuilder();
    levels.subList(0, count).forEach(level -> ends.insert(0, new String(level.end, UTF_8)));
    return ends.toString();
  }

  /** How many elements stand around the rows. */
  int depth() {
    return levels.size() - 1;
  }

  boolean isOpen() {
    return open.length > 0;
  }

  /** Spells the rows of a batch. */
  final class Rows {
    private final Vector[] columns;
    private @Nullable Splitter markup;

    Rows(Batch batch) {
      columns = IntStream.range(0, schema.size()).mapToObj(batch::column).toArray(Vector[]::new);
    }

    /** Appends only the row's own element. */
    void writeRow(int row, TextBuffer out) {
      Tag tag = levels.get(levels.size() - 1);
      writeStart(tag, row, out);
      out.append(tag.end);
    }

    /**
     * Appends a row, after ending and starting the elements around it whose values change.
     *
     * @param first whether it starts a new document
     */
    void add(int row, boolean first, TextBuffer out) {
      byte[][] starts = new byte[depth()][];
      int same = 0;
      int size = out.size();
      for (int level = 0; level < starts.length; level++) {
        writeStart(levels.get(level), row, out);
        starts[level] = Arrays.copyOfRange(out.array(), size, out.size());
        out.setSize(size);
        same += !first && same == level && Arrays.equals(starts[level], open[level]) ? 1 : 0;
      }
      if (!first && same == 0) {
        throw new ValueException(
            ValueException.DOES_NOT_FIT,
            "its values in the root element differ from the first row's");
      }
      for (int level = starts.length - 1; !first && level >= same; level--) {
        out.append(levels.get(level).end);
      }
      for (int level = same; level < starts.length; level++) {
        out.append(starts[level]);
      }
      writeRow(row, out);
      open = starts;
    }

    private void writeStart(Tag tag, int row, TextBuffer out) {
      out.append(tag.start);
      for (int index = 0; index < tag.attributes.size(); index++) {
        Attribute attribute = tag.attributes.get(index);
        if (style.nullAsEmpty || !columns[attribute.column].isNull(row)) {
          out.append(attribute.start);
          writeValue(attribute.column, row, true, out);
          out.append((byte) '"');
        }
      }
      out.append((byte) '>');
      if (tag.text >= 0) {
        writeValue(tag.text, row, false, out);
      }
      for (int index = 0; index < tag.children.size(); index++) {
        Tag child = tag.children.get(index);
        if (child.markup) {
          writeMarkup(child, row, out);
        } else if (style.nullAsEmpty || hasValue(child, row)) {
          writeStart(child, row, out);
          out.append(child.end);
        }
      }
    }

    private boolean hasValue(Tag tag, int row) {
      for (int column : tag.columns) {
        if (!columns[column].isNull(row)) {
          return true;
        }
      }
      return false;
    }

    private void writeValue(int column, int row, boolean inAttribute, TextBuffer out) {
      if (columns[column].isNull(row)) {
        return;
      }
      int start = out.size();
      writers[column].write(columns[column], row, out);
      try {
        XmlText.escape(out, start, inAttribute, style.encoding);
        if (style.escapeQuotes) {
          XmlText.escapeQuotes(out, start);
        }
      } catch (ValueException e) {
        throw e.in(schema.column(column));
      }
    }

    /** The text is parsed and spelt anew, so that it cannot break the document. */
    private void writeMarkup(Tag tag, int row, TextBuffer out) {
      if (columns[tag.text].isNull(row)) {
        return;
      }
      TextBuffer text = new TextBuffer();
      writers[tag.text].write(columns[tag.text], row, text);
      TextTable table = new TextTable(1, new byte[0], new KeptRecords(""));
      markup = markup == null ? markupReader() : markup;
      try {
        markup.split(text.array(), 0, text.size(), 0, table);
      } catch (ValueException e) {
        throw e.in(schema.column(tag.text));
      }
      if (table.rows() > 0) {
        out.append(tag.start);
        out.append(requireNonNull(table.fields().text(0, 0)));
      }
    }
  }
}
