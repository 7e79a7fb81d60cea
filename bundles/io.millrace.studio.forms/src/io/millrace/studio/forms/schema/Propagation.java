package io.millrace.studio.forms.schema;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Link;
import io.millrace.api.Output;
import io.millrace.api.data.Schema;
import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.catalogue.SettingInfo;
import io.millrace.model.check.CheckedJob;
import io.millrace.model.check.Checker;
import io.millrace.model.edit.JobEdits;
import io.millrace.model.edit.YamlWriter;
import io.millrace.model.job.JobComponent;
import io.millrace.model.job.Wire;
import io.millrace.model.plan.Step;
import io.millrace.studio.Installation;
import io.millrace.studio.OpenJob;
import io.millrace.studio.forms.data.JobDraft;
import io.millrace.studio.forms.data.Plain;
import io.millrace.studio.forms.data.References;
import io.millrace.studio.forms.data.Scope;
import io.millrace.studio.forms.data.Words;
import io.millrace.studio.ui.Ui;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.eclipse.jface.dialogs.MessageDialog;
import org.jspecify.annotations.Nullable;

/**
 * Carries a change of a component's columns down its links, into the settings, expressions and
 * schemas of the components that its rows reach. It checks the job, so it is for worker threads.
 */
public final class Propagation {
  private final Checker checker = new Checker(Installation.catalogue());
  private final CheckedJob before;
  private final Set<String> seen = new HashSet<>();
  private final Set<String> changed = new LinkedHashSet<>();
  private String text;
  private CheckedJob checked;

  /** {@code text} has the change already, and {@code before} is the job's check without it. */
  Propagation(CheckedJob before, String text) {
    this.before = before;
    this.text = text;
    checked = check();
  }

  /** Asks whether to propagate, if that would change anything, and does so as one edit. */
  public static void offer(OpenJob job, CheckedJob before, Map<Link, Map<String, String>> renames) {
    String text = job.text();
    Ui.background(
        "Cannot propagate the change",
        () -> {
          Propagation propagation = new Propagation(before, text);
          renames.forEach(propagation::follow);
          return propagation;
        },
        done -> {
          if (!job.text().equals(text)) {
            offer(job, before, renames);
          } else if (!done.changed.isEmpty()
              && ask("Propagate the changes to " + Words.some(done.changed, 6) + "?")) {
            apply(job, now -> now.equals(text) ? done.text : followed(before, now, renames));
          }
        });
  }

  /** Makes an edit that takes a worker thread to work out. */
  static void apply(OpenJob job, UnaryOperator<String> edit) {
    String text = job.text();
    Ui.background(
        "Cannot propagate the change",
        () -> edit.apply(text),
        edited -> {
          if (job.text().equals(text)) {
            job.edit(now -> edited);
          } else {
            apply(job, edit);
          }
        });
  }

  static String followed(CheckedJob before, String text, Map<Link, Map<String, String>> renames) {
    Propagation propagation = new Propagation(before, text);
    renames.forEach(propagation::follow);
    return propagation.text;
  }

  /** The renames for each output of a component whose own schema has changed. */
  static Map<Link, Map<String, String>> fromAllOutputs(
      CheckedJob job, String id, Map<String, String> renames) {
    Map<Link, Map<String, String>> byLink = new LinkedHashMap<>();
    Step step = job.steps().get(id);
    if (step != null) {
      boolean source = step.from().isEmpty();
      step.outputs().keySet().stream()
          .filter(output -> source || !output.equals(Output.REJECT))
          .forEach(output -> byLink.put(new Link(id, output), renames));
    }
    return byLink;
  }

  static boolean ask(String question) {
    return MessageDialog.openQuestion(Ui.shell(), "Propagate", question);
  }

  private void follow(Link link, Map<String, String> made) {
    Schema old = new Scope(before, link.component()).output(link.output());
    Schema now = new Scope(checked, link.component()).output(link.output());
    if (now.size() == 0) {
      return;
    }
    // Where the old name still flows, the schema has only come to name another column.
    Map<String, String> renames = new HashMap<>(made);
    renames
        .keySet()
        .removeIf(
            name ->
                now.indexOf(name) >= 0
                    && !made.containsValue(name)
                    && old.indexOf(requireNonNull(made.get(name))) >= 0);
    for (JobComponent reader : checked.job().components().values()) {
      for (Wire wire : reader.wires()) {
        String key = wire.type() == Wire.Type.LOOKUP ? wire.node().text() : "";
        if (wire.type().carriesRows()
            && wire.source().equals(link)
            && seen.add(reader.id() + " " + key)) {
          adapt(reader, wire, old, now, renames);
          goOn(reader.id(), renames);
        }
      }
    }
  }

  /** A column's new name flows on through the outputs that pass the column as it is. */
  private void goOn(String id, Map<String, String> renames) {
    Step step = checked.steps().get(id);
    for (String output : step == null ? Set.<String>of() : step.outputs().keySet()) {
      Schema old = new Scope(before, id).output(output);
      Schema now = new Scope(checked, id).output(output);
      Map<String, String> passed = new HashMap<>(renames);
      passed
          .entrySet()
          .removeIf(
              rename -> {
                int was = old.indexOf(rename.getKey());
                int is = now.indexOf(rename.getValue());
                return was < 0 || is < 0 || (was != is && now.indexOf(rename.getKey()) >= 0);
              });
      if (!old.equals(now)) {
        follow(new Link(id, output), passed);
      }
    }
  }

  private void adapt(
      JobComponent reader, Wire wire, Schema old, Schema now, Map<String, String> renames) {
    Scope scope = new Scope(checked, reader.id());
    ComponentType type = reader.type();
    if (type == null) {
      return;
    }
    Object keys = requireNonNull(scope.component()).node().value().toData();
    Map<String, @Nullable Object> adapted =
        wire.type() == Wire.Type.LOOKUP
            ? adaptLookup(keys, scope, type, wire.node().text(), renames)
            : adaptInput(keys, scope, old, now, renames);
    String edited = JobEdits.set(text, List.of(JobDraft.COMPONENTS, reader.id()), adapted);
    if (!edited.equals(text)) {
      changed.add(reader.id());
      text = edited;
      checked = check();
    }
  }

  private static Map<String, @Nullable Object> adaptInput(
      @Nullable Object keys, Scope scope, Schema old, Schema now, Map<String, String> renames) {
    Set<String> dropped = new HashSet<>(old.names());
    dropped.removeAll(renames.keySet());
    dropped.removeIf(name -> now.indexOf(name) >= 0 && !renames.containsValue(name));
    Map<String, @Nullable Object> adapted =
        Plain.map(ColumnNames.follow(keys, scope, renames, dropped));
    SettingInfo schema = scope.schemaSetting();
    if (schema != null
        && adapted.get(schema.key()) instanceof Map<?, ?>
        && scope.stated().equals(old)) {
      adapted.put(schema.key(), YamlWriter.toData(now));
    } else if (schema != null
        && !schema.key().equals(Schemas.WHOLE)
        && adapted.get(schema.key()) instanceof Map<?, ?> named) {
      adapted.put(schema.key(), Plain.rekeyed(named, name -> renames.getOrDefault(name, name)));
    }
    return adapted;
  }

  private static Map<String, @Nullable Object> adaptLookup(
      @Nullable Object keys,
      Scope scope,
      ComponentType type,
      String link,
      Map<String, String> renames) {
    Map<String, @Nullable Object> adapted =
        Plain.map(
            References.inExpressions(
                keys, type.settings(), scope.namesOf(scope.variableOf(link)), renames));
    Plain.map(Plain.map(adapted.get(type.lookupsKey())).get(link))
        .computeIfPresent(
            "keys",
            (key, joined) -> Plain.rekeyed(joined, name -> renames.getOrDefault(name, name)));
    return adapted;
  }

  private CheckedJob check() {
    return checker.check(before.job().file().source().file(), text);
  }
}
