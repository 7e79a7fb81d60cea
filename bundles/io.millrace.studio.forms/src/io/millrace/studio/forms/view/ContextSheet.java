package io.millrace.studio.forms.view;

import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.job.Job;
import io.millrace.model.job.JobComponent;
import io.millrace.studio.forms.data.JobDraft;
import io.millrace.studio.forms.data.Plain;
import io.millrace.studio.forms.data.References;
import io.millrace.studio.forms.data.SecretTexts;
import io.millrace.studio.forms.data.Slot;
import io.millrace.studio.forms.fields.Cells;
import io.millrace.studio.forms.fields.SlotSheet;
import io.millrace.studio.forms.grid.Cell;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The job's context parameters, with a column of values for each named set. */
final class ContextSheet extends SlotSheet {
  private static final String TYPE = "type";
  private static final String DEFAULT = "default";
  private static final String DESCRIPTION = "description";
  private static final String SECRET = "secret";
  private static final List<String> KEYS = List.of(TYPE, DEFAULT, DESCRIPTION);
  private static final int FIRST_SET = 3;

  private final Slot sets;
  private final List<Heading> headings = new ArrayList<>();

  ContextSheet(Slot job) {
    super(job.key("context", Job.KEYS), true);
    sets = job.key("contexts", Job.KEYS);
    headings.add(new Heading("Name", 10, 2));
    headings.add(new Heading("Type", 10, 0));
    headings.add(new Heading("Default", 10, 3));
    sets.names().forEach(set -> headings.add(new Heading(set, 10, 3)));
    headings.add(new Heading("Description", 12, 3));
  }

  @Override
  public List<Heading> headings() {
    return headings;
  }

  @Override
  public Cell cell(int row, int column) {
    if (row == size()) {
      return column == 0 ? nameCell(row, "") : Cell.readOnly("");
    }
    String name = names().get(row);
    Slot type = entry(row).key(TYPE, KEYS, DEFAULT);
    if (column == 0) {
      return nameCell(row, "")
          .through((typed, rename) -> rename(name, typed))
          .clearedBy(() -> remove(Set.of(row)));
    } else if (column == 1) {
      return Cell.text(type.text(), typed -> setType(entry(row), typed))
          .offering(() -> Stream.concat(Cells.TYPES.stream(), Stream.of(SECRET)).toList())
          .hinting("string")
          .checkedIn(slot.draft())
          .troubledBy(type.problems());
    } else if (column == headings.size() - 1) {
      Slot description = entry(row).key(DESCRIPTION, KEYS, DEFAULT);
      return Cells.ofText(description, typed -> description.set(typed.isEmpty() ? null : typed));
    }
    Slot value =
        column < FIRST_SET
            ? entry(row).key(DEFAULT, KEYS, DEFAULT)
            : sets.entry(sets.names().get(column - FIRST_SET)).key(name, names());
    Predicate<String> setter = typed -> value.set(typed.isEmpty() ? null : typed);
    return type.text().equalsIgnoreCase(SECRET)
        ? Cells.ofSecret(value, setter)
        : Cells.ofText(value, typed -> setter.test(SecretTexts.forUrl(value, typed)))
            .hinting(column < FIRST_SET ? "" : "the default");
  }

  @Override
  public void remove(Set<Integer> rows) {
    together(
        () -> {
          rows.forEach(row -> valuesOf(names().get(row)).forEach(Slot::remove));
          super.remove(rows);
        });
  }

  /** Values that become secrets leave the text, and a new parameter's empty default goes. */
  private boolean setType(Slot parameter, String type) {
    together(
        () -> {
          Slot initial = parameter.key(DEFAULT, KEYS, DEFAULT);
          parameter.key(TYPE, KEYS, DEFAULT).set(type.isEmpty() ? null : type);
          if (type.equalsIgnoreCase(SECRET)) {
            Stream.concat(Stream.of(initial), valuesOf(parameter.name()).stream())
                .forEach(
                    value ->
                        value.set(
                            value.text().isEmpty()
                                ? null
                                : SecretTexts.forPassword(value, value.text())));
          }
        });
    return true;
  }

  /** Renames a parameter also in the sets, and in the macros and expressions that read it. */
  private boolean rename(String name, String typed) {
    if (typed.isEmpty() || names().contains(typed)) {
      return typed.equals(name);
    }
    together(
        () -> {
          slot.entry(name).rename(typed);
          valuesOf(name).forEach(value -> value.rename(typed));
          Pattern macro = Pattern.compile("(?<!\\$)" + Pattern.quote("${" + name + "}"));
          String renamed = Matcher.quoteReplacement("${" + typed + "}");
          Slot components = slot.parent().key(JobDraft.COMPONENTS, Job.KEYS);
          for (Slot part : List.of(slot, sets, components)) {
            part.set(Plain.withTexts(part.data(), text -> macro.matcher(text).replaceAll(renamed)));
          }
          components
              .names()
              .forEach(id -> renameInExpressions(components.entry(id), Map.of(name, typed)));
        });
    return true;
  }

  private void renameInExpressions(Slot component, Map<String, String> renames) {
    ComponentType type = slot.draft().scope().of(component.name()).type();
    if (type != null) {
      component.set(
          References.inExpressions(component.data(), type.settings(), List.of("context"), renames));
    }
    Slot when = component.key("when", JobComponent.KEYS);
    when.set(
        Plain.withTexts(
            when.data(), java -> References.renamed(java, List.of("context"), renames)));
  }

  private List<Slot> valuesOf(String name) {
    return sets.names().stream()
        .map(set -> sets.entry(set).key(name, names()))
        .filter(value -> value.data() != null)
        .toList();
  }
}
