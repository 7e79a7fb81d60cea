package io.millrace.review.diff;

import static java.util.Objects.requireNonNull;

import io.millrace.model.catalogue.Catalogue;
import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.catalogue.Role;
import io.millrace.model.check.CheckedJob;
import io.millrace.model.check.Checker;
import io.millrace.model.edit.JobEdits;
import io.millrace.model.job.Job;
import io.millrace.model.job.JobComponent;
import io.millrace.model.plan.Subjob;
import io.millrace.model.yaml.SourceText;
import io.millrace.review.JobTree;
import io.millrace.review.Redactor;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What changed between two versions of a job, in words. Neither has to be without problems. */
public final class JobDiff {
  private final Redactor redactor;
  private final List<String> lines = new ArrayList<>();

  private JobDiff(Redactor redactor) {
    this.redactor = redactor;
  }

  /** Returns a line for each change; none if the two say the same. */
  public static List<String> between(CheckedJob before, CheckedJob after, Catalogue catalogue) {
    JobDiff diff = new JobDiff(new Redactor(before, after));
    // With the renames made in the old version, links and expressions that follow them are equal.
    CheckedJob renamed = before;
    for (Map.Entry<String, String> rename = Renames.next(renamed.job(), after.job());
        rename != null;
        rename = Renames.next(renamed.job(), after.job())) {
      diff.lines.add(rename.getKey() + " renamed to " + rename.getValue());
      SourceText source = renamed.job().file().source();
      String text =
          JobEdits.renameComponent(source.text(), rename.getKey(), rename.getValue(), catalogue);
      renamed = new Checker(catalogue).check(source.file(), text);
    }
    diff.compare(renamed.job(), after.job());
    diff.compareOrder(renamed, after);
    diff.compareLayout(renamed.job(), after.job());
    return diff.lines;
  }

  private void compare(Job before, Job after) {
    section("the job:", Changes.between(ownKeys(before), ownKeys(after), redactor));
    for (JobComponent component : before.components().values()) {
      if (!after.components().containsKey(component.id())) {
        lines.add(title(component) + " removed");
      }
    }
    for (JobComponent component : after.components().values()) {
      JobComponent earlier = before.components().get(component.id());
      JobTree.Settings keys = JobTree.of(component);
      if (earlier == null) {
        keys.remove("type");
        lines.add(title(component) + " added");
        Changes.between(new JobTree.Settings(), keys, redactor)
            .forEach(line -> lines.add("  " + line));
      } else {
        section(title(component) + ":", Changes.between(JobTree.of(earlier), keys, redactor));
      }
    }
  }

  /** Of a note, only the text counts. */
  private static JobTree.Settings ownKeys(Job job) {
    JobTree.Settings keys = JobTree.of(job);
    keys.putIfAbsent("context", new JobTree.Settings());
    keys.put("notes", job.notes().stream().map(Job.Note::text).toList());
    return keys;
  }

  private static String title(JobComponent component) {
    return Redactor.oneLine(component.id() + " (" + component.typeName() + ")");
  }

  private void section(String heading, List<String> changes) {
    if (!changes.isEmpty()) {
      lines.add(heading);
      changes.forEach(change -> lines.add("  " + change));
    }
  }

  /** The file's order decides that of subjobs, and of the outputs in one. */
  private void compareOrder(CheckedJob before, CheckedJob after) {
    List<String> old = turns(before);
    List<String> now = turns(after);
    old.retainAll(new HashSet<>(now));
    now.retainAll(new HashSet<>(old));
    if (!old.equals(now)) {
      lines.add("outputs and actions now run in the order " + String.join(", ", now));
    }
  }

  private static List<String> turns(CheckedJob job) {
    List<String> ids = new ArrayList<>();
    for (Subjob subjob : job.subjobs()) {
      for (String id : subjob.steps()) {
        ComponentType type = requireNonNull(job.job().components().get(id)).type();
        if (type != null && (type.role() == Role.SINK || type.role() == Role.ACTION)) {
          ids.add(id);
        }
      }
    }
    return ids;
  }

  private void compareLayout(Job before, Job after) {
    long moved =
        after.components().keySet().stream()
            .filter(before.components()::containsKey)
            .filter(id -> !Objects.equals(before.layout().get(id), after.layout().get(id)))
            .count();
    if (moved > 0) {
      lines.add(moved + (moved == 1 ? " component" : " components") + " moved on the canvas");
    }
  }
}
