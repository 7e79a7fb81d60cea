package io.millrace.studio.forms.map;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Link;
import io.millrace.api.Output;
import io.millrace.model.catalogue.RecordType;
import io.millrace.model.catalogue.Shape;
import io.millrace.model.edit.JobEdits;
import io.millrace.model.edit.YamlEdits;
import io.millrace.model.job.JobComponent;
import io.millrace.model.job.Wire;
import io.millrace.studio.Installation;
import io.millrace.studio.diagram.Edge;
import io.millrace.studio.forms.data.JobDraft;
import io.millrace.studio.forms.data.Plain;
import io.millrace.studio.forms.data.Slot;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** A Map component's settings, as the editor's tables read and change them. */
final class MapModel {
  static final String VARS = "vars";
  static final String LOOKUPS = "lookups";
  static final String OUTPUTS = "outputs";
  static final String COLUMNS = "columns";
  static final String VALUE = "value";
  static final String TYPE = "type";
  static final String FILTER = "filter";

  final JobDraft draft;
  final RecordType type;

  /** For each output, the first name of each column that has been renamed, by its name now. */
  private final Map<String, Map<String, String>> firstNames = new HashMap<>();

  MapModel(JobDraft draft) {
    this.draft = draft;
    type = requireNonNull(draft.scope().type()).settings();
  }

  /** The record that the entries of one of a record's maps are. */
  static RecordType entryType(RecordType owner, String key) {
    return ((Shape.Nested) requireNonNull(owner.setting(key)).shape().innermost()).type();
  }

  Slot part(String key) {
    return draft.slot().setting(type, key);
  }

  /** Adds an output, of which the first is {@code main}. */
  void addOutput() {
    List<String> taken = part(OUTPUTS).names();
    String name = taken.isEmpty() ? Output.MAIN : JobEdits.freeId("out2", taken);
    part(OUTPUTS).entry(name).set(Map.of());
  }

  /** Renames an output, also in the links that start at it. */
  boolean renameOutput(String name, String newName) {
    if (name.equals(newName)) {
      return true;
    } else if (!JobComponent.isId(newName) || part(OUTPUTS).names().contains(newName)) {
      return false;
    }
    Link old = new Link(draft.slot().name(), name);
    UnaryOperator<String> relink =
        link -> Link.parse(link).equals(old) ? new Link(old.component(), newName).toString() : link;
    return draft.together(
        () -> {
          part(OUTPUTS).entry(name).rename(newName);
          for (String id : draft.scope().others()) {
            Slot from = draft.component(id).key(Wire.Type.ROW.key(), JobComponent.KEYS);
            from.set(Plain.withTexts(from.data(), relink));
            String key = requireNonNull(draft.scope().of(id).type()).lookupsKey();
            Slot lookups = key == null ? null : draft.component(id).key(key, List.of());
            if (lookups != null && lookups.data() instanceof Map<?, ?>) {
              lookups.set(Plain.rekeyed(lookups.data(), relink));
            }
          }
        });
  }

  /** Removes an output with the links that start at it. */
  void removeOutput(String name) {
    String id = draft.slot().name();
    Link link = new Link(id, name);
    List<Edge> edges =
        draft.job().diagram().edges().stream()
            .filter(edge -> edge.kind().carriesRows() && edge.source().equals(link))
            .toList();
    draft
        .job()
        .edit(
            text -> {
              String edited =
                  YamlEdits.remove(text, List.of(JobDraft.COMPONENTS, id, OUTPUTS, name));
              for (Edge edge : edges) {
                edited =
                    JobEdits.disconnect(
                        edited, edge.kind(), link, edge.target(), Installation.catalogue());
              }
              return edited;
            });
  }

  void noteRename(String output, String column, String newName) {
    if (!draft.isTrying()) {
      Map<String, String> names = firstNames.computeIfAbsent(output, any -> new HashMap<>());
      names.put(newName, names.getOrDefault(column, column));
    }
  }

  /** The renames of output columns that still stand, by link, for passing them on downstream. */
  Map<Link, Map<String, String>> renames() {
    Map<Link, Map<String, String>> byLink = new LinkedHashMap<>();
    for (String output : part(OUTPUTS).names()) {
      List<String> now = part(OUTPUTS).entry(output).key(COLUMNS, List.of()).names();
      Map<String, String> renames = new HashMap<>();
      firstNames
          .getOrDefault(output, Map.of())
          .forEach(
              (name, first) -> {
                if (now.contains(name) && !now.contains(first)) {
                  renames.put(first, name);
                }
              });
      byLink.put(new Link(draft.slot().name(), output), renames);
    }
    return byLink;
  }
}
