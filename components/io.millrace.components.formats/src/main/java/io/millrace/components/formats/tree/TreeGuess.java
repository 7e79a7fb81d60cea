package io.millrace.components.formats.tree;

import static java.util.Objects.requireNonNull;

import io.millrace.api.FileFormat;
import io.millrace.api.JobException;
import io.millrace.api.RunContext;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.components.formats.fields.ColumnGuess;
import io.millrace.components.formats.rows.Help;
import io.millrace.support.delimited.read.JavaNames;
import io.millrace.support.storage.InputFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.xml.XMLConstants;
import org.jspecify.annotations.Nullable;

/** Finds the loop and the columns of XML or JSON files. */
public final class TreeGuess {
  private static final int MOST_COLUMNS = 2000;
  private static final int BYTES_FOR_LOOP = 2 << 20;

  private final Language language;
  private final Map<String, Field> fields = new LinkedHashMap<>();
  private final List<String> notes = new ArrayList<>();
  private long records;

  /** What records have at one path. */
  private static final class Field {
    final String name;
    final ColumnGuess type = new ColumnGuess();
    long lastRecord = -1;
    boolean list;
    boolean hasValue;

    Field(String name) {
      this.name = name;
    }
  }

  private TreeGuess(Language language) {
    this.language = language;
  }

  /** Guesses from a file's first records. */
  public static FileFormat.Guess of(
      InputFile file, Language language, TreeParser.Opener parsers, boolean findLoop)
      throws IOException {
    String loop = findLoop ? loop(file, language, parsers) : null;
    return columns(List.of(file), language, options(loop), parsers, ColumnGuess.SAMPLE);
  }

  private static Selection.Options options(@Nullable String loop) {
    return new Selection.Options(loop, ManyMatches.REJECT, false, Help.MAX_RECORD_MEGABYTES);
  }

  /** The schema that is given, or else the columns that all the records have. */
  public static Schema schema(
      @Nullable Schema given,
      List<InputFile> files,
      Language language,
      Selection.Options options,
      TreeParser.Opener parsers,
      RunContext context)
      throws IOException {
    if (given != null) {
      return given;
    }
    FileFormat.Guess guess = columns(files, language, options, parsers, Long.MAX_VALUE);
    guess.notes().forEach(context::note);
    return guess.schema();
  }

  /** Reads up to so many records. */
  private static FileFormat.Guess columns(
      List<InputFile> files,
      Language language,
      Selection.Options options,
      TreeParser.Opener parsers,
      long sample)
      throws IOException {
    ColumnGuess.requireFiles(files);
    TreeGuess guess = new TreeGuess(language);
    for (InputFile file : files) {
      Loop loop = new Loop(new Selection(language, Schema.EMPTY, options), guess::addRecord);
      try (TreeParser parser = parsers.open(file, loop)) {
        boolean more = true;
        while (more && guess.records < sample) {
          more = parser.advance();
        }
      }
    }
    if (guess.records >= sample) {
      guess.notes.add("the columns are those of the first " + sample + " records");
    }
    if (guess.fields.isEmpty()) {
      throw new JobException(
          files.get(0).name() + " has no record to take the columns from; give a schema");
    }
    String loop = options.loop();
    return new FileFormat.Guess(
        guess.schema(), loop == null ? Map.of() : Map.of("loop", loop), guess.notes);
  }

  /** The path of the shallowest records that repeat, or null if the default finds those. */
  private static @Nullable String loop(InputFile file, Language language, TreeParser.Opener parsers)
      throws IOException {
    Node[] top = new Node[1];
    Selection whole = new Selection(language, Schema.EMPTY, options(null));
    Loop loop = Loop.ofWholeDocuments(whole, document -> top[0] = document);
    try (TreeParser parser = parsers.open(file, loop)) {
      boolean more = true;
      while (more && top[0] == null && loop.bytesPassed() < BYTES_FOR_LOOP) {
        more = parser.advance();
      }
      Node root = top[0] == null ? loop.root() : top[0];
      boolean followed = !language.isXml() && top[0] != null && parser.advance();
      return root == null || followed || root.type == Node.Type.ARRAY
          ? null
          : loopIn(root, language);
    }
  }

  private static @Nullable String loopIn(Node root, Language language) {
    Map<String, List<Node>> level = Map.of(language.isXml() ? "" : "$", List.of(root));
    String single = null;
    while (!level.isEmpty()) {
      Map<String, List<Node>> below = new LinkedHashMap<>();
      level.forEach(
          (path, nodes) -> {
            for (Node child = nodes.get(0).first; child != null; child = child.next) {
              if (child.first != null) {
                String step =
                    nodes.get(0).type == Node.Type.ARRAY
                        ? path + "[*]"
                        : childPath(language, path, child);
                below.computeIfAbsent(step, unused -> new ArrayList<>()).add(child);
              }
            }
          });
      String start = language.isXml() ? "/" : "";
      String repeated =
          below.keySet().stream()
              .filter(path -> requireNonNull(below.get(path)).size() > 1 || path.endsWith("[*]"))
              .max(Comparator.comparingInt(path -> requireNonNull(below.get(path)).size()))
              .orElse(null);
      if (repeated != null) {
        return start + repeated;
      }
      // Where nothing repeats, the one record is the last element with nothing beside it.
      if (language.isXml()
          && below.size() == 1
          && level.values().iterator().next().get(0).children == 1) {
        single = start + below.keySet().iterator().next();
      }
      level = below;
    }
    return single;
  }

  private void addRecord(Node record) {
    records++;
    if (record.first == null
        || record.type == Node.Type.ARRAY
        || (!record.isBranch() && !record.text.isBlank())) {
      if (record.type != Node.Type.OBJECT) {
        addValue(record, language.isXml() ? "." : "@", language.isXml() ? record.name : "value");
      }
    }
    if (record.type != Node.Type.ARRAY) {
      addChildren(record, "", "");
    }
  }

  private void addChildren(Node parent, String parentPath, String parentName) {
    for (Node child = parent.first; child != null; child = child.next) {
      if (child.namespace.equals(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI)) {
        continue;
      }
      String path = childPath(language, parentPath, child);
      String name = parentName.isEmpty() ? child.name : parentName + "_" + child.name;
      boolean onlyAttributes =
          child.type == Node.Type.ELEMENT && child.first != null && child.text.isBlank();
      if (child.type == Node.Type.ARRAY || !(child.isBranch() || onlyAttributes)) {
        addValue(child, path, name);
      }
      if (child.type != Node.Type.ARRAY) {
        addChildren(child, path, name);
      }
    }
  }

  static String childPath(Language language, String parent, Node child) {
    if (language.isXml()) {
      return (parent.isEmpty() ? "" : parent + "/")
          + (child.type == Node.Type.ATTRIBUTE ? "@" : "")
          + child.name;
    }
    return child.name.matches("[\\p{L}\\p{N}_]([\\p{L}\\p{N}_ -]*[\\p{L}\\p{N}_])?")
        ? (parent.isEmpty() ? "" : parent + ".") + child.name
        : parent + "['" + child.name.replace("\\", "\\\\").replace("'", "\\'") + "']";
  }

  private void addValue(Node node, String path, String name) {
    Field field = fields.computeIfAbsent(path, unused -> new Field(name));
    if (fields.size() > MOST_COLUMNS) {
      throw new JobException(
          "the records have more than "
              + MOST_COLUMNS
              + " different fields; give a loop or a schema");
    }
    field.list |= node.type == Node.Type.ARRAY || field.lastRecord == records;
    field.lastRecord = records;
    field.hasValue |= node.type != Node.Type.NULL && !(language.isXml() && node.text.isBlank());
    if (node.type == Node.Type.LITERAL) {
      field.type.addNumber(node.text);
    } else if (node.type != Node.Type.NULL) {
      field.type.add(node.text, node.type == Node.Type.STRING);
    }
  }

  private Schema schema() {
    List<Column> columns = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    fields.forEach(
        (path, field) -> {
          String below = path + (language.isXml() ? "/" : ".");
          if (!field.hasValue
              && fields.keySet().stream().anyMatch(other -> other.startsWith(below))) {
            return;
          }
          String name = JavaNames.javaName(field.name);
          while (!taken.add(name)) {
            name += "_";
          }
          boolean plain = path.equals(name) && !fields.containsKey("@" + name);
          Column column = Column.of(name, DataType.STRING).withSource(plain ? null : path);
          if (field.list) {
            notes.add("column " + name + " is a list; for a row per item, put it in the loop");
          }
          columns.add(
              field.list
                  ? column.withType(DataType.OBJECT)
                  : field.type.conclude(column, notes::add));
        });
    return new Schema(columns);
  }
}
