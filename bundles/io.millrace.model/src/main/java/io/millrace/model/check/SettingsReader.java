package io.millrace.model.check;

import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Secret;
import io.millrace.model.Problems;
import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.catalogue.RecordType;
import io.millrace.model.catalogue.SettingInfo;
import io.millrace.model.catalogue.Shape;
import io.millrace.model.job.JobComponent;
import io.millrace.model.job.Mention;
import io.millrace.model.plan.Value;
import io.millrace.model.project.Project;
import io.millrace.model.project.SchemaReader;
import io.millrace.model.project.SharedFiles;
import io.millrace.model.yaml.Expect;
import io.millrace.model.yaml.Keys;
import io.millrace.model.yaml.Mapping;
import io.millrace.model.yaml.Node;
import io.millrace.model.yaml.Pair;
import io.millrace.model.yaml.Scalar;
import io.millrace.model.yaml.Sequence;
import io.millrace.model.yaml.Span;
import io.millrace.model.yaml.YamlFile;
import io.millrace.support.text.Template;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a settings record's values by their declared shapes. Whatever is wrong gets a stand-in. */
final class SettingsReader {
  /**
   * Where in a record a value stands.
   *
   * @param path names the value, from the component's ID on
   * @param name its own key, or its list's
   * @param top whether it is the setting's whole value, to which the bounds apply
   */
  private record Place(SettingInfo setting, String path, String name, boolean top) {
    Place item(int index) {
      return new Place(setting, path + "[" + index + "]", name, false);
    }

    Place entry(String key) {
      return new Place(setting, path + "." + key, key, false);
    }

    String quoted() {
      return "'" + name + "'";
    }
  }

  private final SharedFiles shared;
  private final Problems problems;
  private final Settings settings = new Settings();
  private Map<String, String> rowNames = Map.of();

  private SettingsReader(SharedFiles shared, Problems problems) {
    this.shared = shared;
    this.problems = problems;
  }

  static Settings read(
      JobComponent component, ComponentType type, SharedFiles shared, Problems problems) {
    SettingsReader reader = new SettingsReader(shared, problems);
    reader.rowNames = component.options().rowNames();
    Scalar id = component.node().key();
    reader.settings.own =
        reader.fields(type.settings(), component.keys(), id, id.text(), id.text());
    RecordType errors = type.errorSettings();
    if (errors != null) {
      reader.settings.errors = reader.fields(errors, component.keys(), id, id.text(), id.text());
    }
    return reader.settings;
  }

  /** Reads a shared file, such as a connection, by itself. */
  static Settings read(
      RecordType type,
      SharedFiles.Content file,
      String name,
      SharedFiles shared,
      Problems problems) {
    SettingsReader reader = new SettingsReader(shared, problems);
    Keys keys = Expect.keys(file.pairs(), type.keys(), "'" + name + "'", problems);
    reader.settings.own = reader.fields(type, keys, file.root(), name, name);
    return reader.settings;
  }

  /** Reads a record; what it lacks is reported at its {@code owner}. */
  private Value.Fields fields(RecordType type, Keys keys, Node owner, String path, String name) {
    Map<String, Value> fields = new LinkedHashMap<>();
    for (SettingInfo setting : type.settings()) {
      Place place = new Place(setting, path + "." + setting.key(), setting.key(), true);
      Pair pair = keys.pairs().get(setting.key());
      Value value;
      if (pair != null && !pair.value().isNull()) {
        value = value(setting.shape(), pair.value(), pair.key(), place);
      } else if (setting.required()) {
        problems.add(
            pair == null ? owner.position() : pair.key().position(),
            pair == null
                ? "'" + name + "' needs '" + setting.key() + "'"
                : nullMistake(setting.shape(), (Scalar) pair.value(), place));
        value = broken(setting.shape(), setting);
      } else {
        value = pair != null && setting.nullable() ? new Value.Null() : unset(place, owner);
      }
      fields.put(setting.key(), value);
    }
    return new Value.Fields(type.javaType(), fields);
  }

  private Value unset(Place place, Node owner) {
    Shape shape = place.setting().shape();
    String text = place.setting().defaultValue();
    if (text == null) {
      return place.setting().nullable() ? new Value.Null() : StandIns.of(shape, place.setting());
    }
    // As an alias, it has no place of its own but that of its owner.
    Span span = new Span(owner.span().source(), owner.span().start(), owner.span().end(), true);
    if (shape instanceof Shape.Lone || shape instanceof Shape.Code) {
      return unplaced(shape, new Scalar(span, text, Scalar.Style.SINGLE_QUOTED), owner, place);
    }
    SettingsReader aside = new SettingsReader(shared, problems);
    Value value =
        aside.unplaced(shape, YamlFile.parse(span.source().file(), text).root(), owner, place);
    settings.pending.putAll(aside.settings.pending);
    return value;
  }

  private Value value(Shape shape, Node node, @Nullable Scalar key, Place place) {
    Value value = unplaced(shape, node, key == null ? node : key, place);
    settings.origins.put(value, new Settings.Origin(key, node));
    return value;
  }

  private Value unplaced(Shape shape, Node node, Node owner, Place place) {
    if (shape instanceof Shape.ListOf list) {
      return items(list, node, owner, place);
    }
    if (shape instanceof Shape.MapOf map) {
      return entries(map, node, owner, place);
    }
    if (shape instanceof Shape.Nested nested) {
      return nested(nested, node, owner, place);
    }
    if (node.isNull()) {
      if (place.setting().editor() == Editor.ROWS) {
        return new Value.Null();
      }
      problems.add(owner.position(), nullMistake(shape, (Scalar) node, place));
      return broken(shape, place.setting());
    }
    if (shape instanceof Shape.Columns) {
      return columns(node, place);
    }
    Scalar scalar = Expect.scalar(node, place.quoted(), problems);
    if (scalar == null) {
      return broken(shape, place.setting());
    }
    return shape instanceof Shape.Lone lone
        ? lone(lone.type(), scalar, place)
        : code(scalar, place);
  }

  private static String nullMistake(Shape shape, Scalar node, Place place) {
    if (node.text().isEmpty() || !(shape instanceof Shape.Lone || shape instanceof Shape.Code)) {
      return place.quoted() + " needs a value";
    }
    return place.quoted()
        + " needs a value; write '"
        + node.text()
        + "' in quotes for "
        + (shape instanceof Shape.Code ? "Java's null" : "that text");
  }

  private Value items(Shape.ListOf shape, Node node, Node owner, Place place) {
    if (node instanceof Mapping && !(shape.item() instanceof Shape.Nested)) {
      return misshapen(shape, node, place, "a list");
    }
    List<Value> items = new ArrayList<>();
    for (Node item : node instanceof Sequence list ? list.items() : List.of(node)) {
      items.add(value(shape.item(), item, null, place.item(items.size())));
    }
    checkCount(items.size(), owner, place);
    return new Value.Items(items);
  }

  private Value entries(Shape.MapOf shape, Node node, Node owner, Place place) {
    if (!(node instanceof Mapping) && !node.isNull()) {
      return misshapen(shape, node, place, "keys with values");
    }
    Map<String, Value> entries = new LinkedHashMap<>();
    for (Pair pair : Expect.pairs(node, place.quoted(), problems)) {
      if (pair.hasColon() || shape.value() instanceof Shape.Nested) {
        entries.put(
            pair.name(), value(shape.value(), pair.value(), pair.key(), place.entry(pair.name())));
      } else {
        Expect.keys(List.of(pair), List.of(), place.quoted(), problems);
      }
    }
    checkCount(entries.size(), owner, place);
    return new Value.Entries(entries);
  }

  private void checkCount(int count, Node owner, Place place) {
    long min = place.setting().min();
    long max = place.setting().max();
    if (place.top() && (count < min || count > max)) {
      long bound = count < min ? min : max;
      problems.add(
          owner.position(),
          place.quoted()
              + (count < min ? " needs at least " : " takes at most ")
              + (bound == 1 ? "one entry" : bound + " entries"));
      settings.broken = true;
    }
  }

  private Value nested(Shape.Nested shape, Node node, Node owner, Place place) {
    RecordType type = shape.type();
    SettingInfo shorthand = type.shorthand();
    boolean empty = node.isNull() && (shorthand == null || ((Scalar) node).text().isEmpty());
    if (node instanceof Mapping || empty) {
      Collection<Pair> pairs = Expect.pairs(node, place.quoted(), problems);
      Keys keys = Expect.keys(pairs, type.keys(), place.quoted(), problems);
      return fields(type, keys, owner, place.path(), place.name());
    }
    String folder = type.repository();
    if (folder != null && node instanceof Scalar name) {
      SharedFiles.Content file = shared.named(folder, name, problems);
      if (file == null) {
        return broken(shape, place.setting());
      }
      Keys keys = Expect.keys(file.pairs(), type.keys(), "'" + name.text() + "'", problems);
      return fields(type, keys, file.root(), place.path(), name.text());
    }
    if (shorthand == null) {
      return misshapen(
          shape, node, place, "keys with values (" + String.join(", ", type.keys()) + ")");
    }
    Scalar key =
        owner instanceof Scalar own ? own : new Scalar(node.span(), "", Scalar.Style.PLAIN);
    Keys keys = new Keys(Map.of(shorthand.key(), new Pair(key, node)));
    return fields(type, keys, owner, place.path(), place.name());
  }

  private Value columns(Node node, Place place) {
    SchemaReader reader = new SchemaReader(problems);
    Schema schema;
    if (node instanceof Mapping inline) {
      schema = reader.read(inline.pairs(), node);
    } else if (node instanceof Scalar name) {
      SharedFiles.Content file = shared.named(Project.SCHEMAS, name, problems);
      if (file == null) {
        return broken(new Shape.Columns(), place.setting());
      }
      schema = reader.read(file.pairs(), file.root());
    } else {
      return misshapen(new Shape.Columns(), node, place, "columns with types, as in 'id: int'");
    }
    settings.broken |= reader.isDoubtful();
    settings.schemas.add(schema);
    return new Value.Columns(schema);
  }

  private Value code(Scalar text, Place place) {
    if (text.text().isBlank() && place.setting().editor() != Editor.STATEMENTS) {
      problems.add(
          text.position(), place.quoted() + " is Java, in which empty text is written '\"\"'");
      return broken(new Shape.Code(), place.setting());
    }
    settings.expressions.add(text);
    return RowNames.codeOf(text, rowNames);
  }

  private static List<Value.Code> javaMacros(Scalar text) {
    List<Value.Code> java = new ArrayList<>();
    for (Map.Entry<Integer, String> macro : Mention.javaMacros(text.text()).entrySet()) {
      java.add(
          new Value.Code(
              macro.getValue(),
              offset -> text.positionOf(macro.getKey() + offset),
              DataType.OBJECT,
              Map.of()));
    }
    return java;
  }

  private Value lone(Class<?> type, Scalar text, Place place) {
    SettingInfo setting = place.setting();
    Editor editor = setting.editor();
    boolean secret =
        type == Secret.class
            || (editor == Editor.PROPERTIES && SecretFinder.isSecretName(place.name()));
    boolean sensitive = secret || editor == Editor.URL || editor == Editor.PROPERTIES;
    if (sensitive) {
      settings.sensitive.add(new Settings.Sensitive(text, place.path(), secret));
    }
    if (editor == Editor.IMPORTS || editor == Editor.JAR) {
      (editor == Editor.JAR ? settings.jars : settings.imports).add(text);
    }
    Template template = Macros.parse(text, sensitive, problems);
    if (template == null) {
      return faulty(new Shape.Lone(type), setting);
    }
    long min = place.top() ? setting.min() : Long.MIN_VALUE;
    long max = place.top() ? setting.max() : Long.MAX_VALUE;
    String literal = template.literal();
    if (literal == null) {
      Value macros =
          new Value.Macros(type, text.text(), editor, min, max, text.position(), javaMacros(text));
      settings.pending.put(
          macros, new Settings.Pending(place.name(), StandIns.lone(type, setting)));
      settings.templates.add(text);
      if (secret && !text.text().startsWith("${")) {
        settings.unquotable.add(text);
      }
      return macros;
    }
    try {
      return new Value.Literal(type, Binder.parse(type, literal, min, max));
    } catch (IllegalArgumentException e) {
      problems.add(text.position(), place.name() + ": " + e.getMessage());
      return faulty(new Shape.Lone(type), setting);
    }
  }

  private Value misshapen(Shape shape, Node node, Place place, String wanted) {
    problems.add(node.position(), place.quoted() + " must be " + wanted + ", not " + node.kind());
    return broken(shape, place.setting());
  }

  private Value broken(Shape shape, SettingInfo setting) {
    settings.broken = true;
    return faulty(shape, setting);
  }

  private Value faulty(Shape shape, SettingInfo setting) {
    Value standIn = StandIns.of(shape, setting);
    settings.faulty.add(standIn);
    return standIn;
  }
}
