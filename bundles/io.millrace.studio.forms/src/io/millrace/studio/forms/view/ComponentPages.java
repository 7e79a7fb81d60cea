package io.millrace.studio.forms.view;

import io.millrace.api.settings.Editor;
import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.catalogue.RecordType;
import io.millrace.model.catalogue.Shape;
import io.millrace.model.job.JobComponent;
import io.millrace.model.job.Wire;
import io.millrace.studio.forms.assist.Proposal;
import io.millrace.studio.forms.assist.Proposer;
import io.millrace.studio.forms.data.JobDraft;
import io.millrace.studio.forms.data.Plain;
import io.millrace.studio.forms.data.Scope;
import io.millrace.studio.forms.data.Slot;
import io.millrace.studio.forms.fields.Field;
import io.millrace.studio.forms.fields.Fields;
import io.millrace.studio.forms.fields.Row;
import io.millrace.studio.forms.fields.Rows;
import io.millrace.studio.forms.fields.TextField;
import io.millrace.studio.forms.grid.Cell;
import io.millrace.studio.forms.map.MapEditor;
import io.millrace.studio.forms.schema.InputField;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/** The pages of a component's settings. */
final class ComponentPages {
  private static final Shape TEXT = new Shape.Lone(String.class);

  private ComponentPages() {}

  /** With no {@code type}, the component is not installed, and has only what all have. */
  static Map<String, Supplier<List<Row>>> of(JobDraft draft, @Nullable ComponentType type) {
    Map<String, Supplier<List<Row>>> pages = new LinkedHashMap<>();
    if (type != null) {
      pages.put("Basic settings", () -> basic(draft, type));
      pages.put("Advanced settings", () -> advanced(draft.slot(), type));
    }
    pages.put("Links and triggers", () -> links(draft.slot(), type));
    return pages;
  }

  private static List<Row> basic(JobDraft draft, ComponentType type) {
    List<Row> rows = new ArrayList<>();
    if (MapEditor.edits(type)) {
      rows.add(
          extra(
              draft.slot(),
              "Map editor",
              "Drag columns from the inputs to the outputs, and join lookups.",
              (parent, row) -> {
                Composite line = Fields.line(parent, 1);
                Fields.button(
                    line,
                    "Open the Map Editor…",
                    () -> MapEditor.open(draft.job(), draft.slot().name()));
                return Field.of(line, line::redraw);
              }));
    } else if (type.role().hasInput() && draft.scope().schemaSetting() == null) {
      rows.add(
          extra(
              draft.slot(),
              "Schema",
              "The columns that arrive.",
              (parent, row) -> new InputField(parent, draft)));
    }
    rows.addAll(settings(draft.slot(), type, Rows.Level.BASIC));
    return rows;
  }

  private static List<Row> advanced(Slot component, ComponentType type) {
    List<Row> rows = settings(component, type, Rows.Level.ADVANCED);
    rows.add(
        common(
            component,
            "statistics",
            "Statistics",
            "Whether StatCatcher hears of it. Unless set, the job's option decides.",
            new Shape.Lone(Boolean.class),
            null));
    // What an import from Talend brings, and few others need.
    Stream.of(
            common(
                component,
                "todo",
                "To do",
                "The job does not pass its check until this is empty.",
                TEXT,
                null),
            common(
                component,
                "alias",
                "Aliases",
                "Its further names in globalMap.",
                new Shape.ListOf(TEXT),
                null),
            common(
                component,
                "rowNames",
                "Row names",
                "Further names for the rows in its Java.",
                new Shape.MapOf(TEXT),
                null))
        .filter(row -> row.slot().data() != null)
        .forEach(rows::add);
    return rows;
  }

  private static List<Row> settings(Slot component, ComponentType type, Rows.Level level) {
    List<Row> rows = new ArrayList<>(Rows.of(component, type.settings(), level));
    RecordType errors = type.errorSettings();
    if (errors != null) {
      rows.addAll(Rows.of(component, errors, level));
    }
    return rows;
  }

  private static List<Row> links(Slot component, @Nullable ComponentType type) {
    List<Row> rows = new ArrayList<>();
    rows.add(
        common(
            component, "label", "Label", "What the canvas shows in place of the ID.", TEXT, null));
    rows.add(
        common(
            component,
            "active",
            "Active",
            "A component that is not active is left out, with all that depends on it.",
            new Shape.Lone(Boolean.class),
            "true"));
    if (type == null || type.role().hasInput()) {
      rows.add(wires(component, Wire.Type.ROW, "Rows from", "The outputs whose rows it takes."));
    }
    rows.add(
        wires(component, Wire.Type.AFTER, "After", "Its subjob runs if all of these succeeded."));
    rows.add(
        wires(
            component,
            Wire.Type.ON_ERROR,
            "On error of",
            "Its subjob runs if one of these failed."));
    rows.add(
        wires(
            component,
            Wire.Type.FOR_EACH,
            "For each row of",
            "Its subjob runs once for each of this component's rows."));
    Row parallel =
        common(
            component,
            "parallel",
            "Iterations at once",
            "How many of the loop's iterations run at the same time.",
            new Shape.Lone(Integer.class),
            "1");
    if (component.entry(Wire.Type.FOR_EACH.key()).data() != null
        || parallel.slot().data() != null) {
      rows.add(parallel);
    }
    rows.add(
        common(
            component,
            "when",
            "Run if",
            "Its subjob runs only if this is true.",
            new Shape.Code(),
            null));
    return rows;
  }

  private static Row common(
      Slot component,
      String key,
      String label,
      String help,
      Shape shape,
      @Nullable String initial) {
    return Row.of(
        component.key(key, JobComponent.KEYS),
        Row.setting(key, label, help, shape, Editor.DEFAULT, initial),
        0);
  }

  /** A line that stands for no key. */
  private static Row extra(Slot component, String label, String help, Row.Maker maker) {
    return new Row(
        component.key("", List.of()),
        Row.setting("", label, help, TEXT, Editor.DEFAULT, null),
        0,
        maker);
  }

  private static Row wires(Slot component, Wire.Type kind, String label, String help) {
    Row row = common(component, kind.key(), label, help, TEXT, null);
    return new Row(
        row.slot(),
        row.setting(),
        0,
        (parent, own) -> {
          TextField field = new TextField(parent, () -> sources(own.slot(), kind), false);
          field.addList();
          return field;
        });
  }

  /** The sources of one kind of wire, with commas between them. */
  private static Cell sources(Slot slot, Wire.Type kind) {
    Scope scope = slot.draft().scope();
    Supplier<List<String>> choices =
        switch (kind) {
          case ROW, LOOKUP -> scope::links;
          case FOR_EACH -> scope::others;
          case AFTER, ON_ERROR ->
              () ->
                  Stream.concat(
                          scope.others().stream(),
                          scope.others().stream().map(id -> id + "." + Wire.COMPONENT))
                      .toList();
        };
    return Cell.text(
            String.join(", ", Plain.texts(slot.data())),
            typed -> {
              List<String> named =
                  Stream.of(typed.split("[,\\s]+")).filter(name -> !name.isEmpty()).toList();
              return slot.set(named.size() == 1 ? named.get(0) : named);
            })
        .offering(choices)
        .completedBy(
            before ->
                Proposer.Offer.matching(
                    before,
                    Math.max(before.lastIndexOf(','), before.lastIndexOf(' ')) + 1,
                    choices.get().stream().map(choice -> Proposal.of(choice, "")).toList()))
        .checkedIn(slot.draft());
  }
}
