package io.millrace.model.edit;

import static java.util.Objects.requireNonNull;

import io.millrace.model.catalogue.Catalogue;
import io.millrace.model.job.Job;
import io.millrace.model.yaml.Mapping;
import io.millrace.model.yaml.Node;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Copies components between jobs as text, with their comments and their style. */
public final class Clipboard {
  /**
   * A job after a paste.
   *
   * @param ids those of the new components
   */
  public record Pasted(String text, List<String> ids) {}

  private Clipboard() {}

  /** Returns a small job file of the given components and their places. */
  public static String copy(String job, Collection<String> ids) {
    Map<String, @Nullable Object> content = YamlEdits.contentOf(YamlEdits.parse(job).root());
    Map<String, @Nullable Object> clip = new LinkedHashMap<>();
    for (String section : List.of(JobEdits.COMPONENTS, JobEdits.LAYOUT)) {
      Map<String, @Nullable Object> chosen = Data.mapAt(content, section);
      chosen.keySet().retainAll(ids);
      if (!chosen.isEmpty()) {
        clip.put(section, chosen);
      }
    }
    return asWrittenIn(job, YamlWriter.write(clip), ids);
  }

  /**
   * Adds the components of a job file's text to a job. One whose ID is taken gets another, and
   * links from components that neither has are dropped.
   *
   * @param shift is added to the places of the new components
   */
  public static Pasted paste(String job, String clip, Job.Point shift, Catalogue catalogue) {
    Set<String> present = section(job, JobEdits.COMPONENTS).keySet();
    Set<String> taken = new HashSet<>(present);
    taken.addAll(section(clip, JobEdits.COMPONENTS).keySet());
    String renamed = clip;
    for (String id : section(clip, JobEdits.COMPONENTS).keySet()) {
      if (present.contains(id)) {
        String free = JobEdits.freeId(id, taken);
        taken.add(free);
        renamed = JobEdits.renameComponent(renamed, id, free, catalogue);
      }
    }
    String linked =
        YamlEdits.update(
            renamed,
            content -> {
              Map<String, @Nullable Object> own = Data.mapAt(content, JobEdits.COMPONENTS);
              for (String id : own.keySet()) {
                new ComponentData(Data.mapAt(own, id), catalogue)
                    .removeWires((type, source) -> !taken.contains(source.component()));
              }
            });
    Map<String, @Nullable Object> added = section(linked, JobEdits.COMPONENTS);
    Map<String, @Nullable Object> layout = section(linked, JobEdits.LAYOUT);
    String pasted =
        JobEdits.update(
            job,
            content ->
                added.forEach(
                    (id, component) -> {
                      KeyPaths.set(content, List.of(JobEdits.COMPONENTS, id), component);
                      Job.Point at = Job.Point.of(layout.get(id));
                      if (at != null) {
                        Job.Point moved = new Job.Point(at.x() + shift.x(), at.y() + shift.y());
                        KeyPaths.set(content, List.of(JobEdits.LAYOUT, id), moved);
                      }
                    }));
    return new Pasted(asWrittenIn(linked, pasted, added.keySet()), List.copyOf(added.keySet()));
  }

  private static Map<String, @Nullable Object> section(String job, String key) {
    return Data.mapAt(YamlEdits.contentOf(YamlEdits.parse(job).root()), key);
  }

  /** Gives components of a text the lines that they have in the original, if they mean the same. */
  private static String asWrittenIn(String original, String text, Collection<String> ids) {
    Map<String, BlockEntry> written = entries(original);
    String newline = YamlEdits.newlineOf(text);
    StringBuilder result = new StringBuilder();
    int copied = 0;
    for (Map.Entry<String, BlockEntry> component : entries(text).entrySet()) {
      BlockEntry place = component.getValue();
      BlockEntry own = written.get(component.getKey());
      if (own != null && ids.contains(component.getKey())) {
        result.append(text, copied, place.start() - place.indent());
        String margin = " ".repeat(own.indent());
        for (String line : original.substring(own.leadStart(), own.end()).lines().toList()) {
          result.append(
              line.startsWith(margin)
                  ? " ".repeat(place.indent()) + line.substring(margin.length())
                  : line);
          result.append(newline);
        }
        copied = place.end();
      }
    }
    String restyled = result.append(text, copied, text.length()).toString();
    return YamlEdits.holds(restyled, YamlEdits.contentOf(YamlEdits.parse(text).root()))
        ? restyled
        : text;
  }

  private static Map<String, BlockEntry> entries(String job) {
    Map<String, BlockEntry> entries = new LinkedHashMap<>();
    Node components = YamlEdits.parse(job).root().at(List.of(JobEdits.COMPONENTS));
    if (components instanceof Mapping && BlockEntry.isBlock(components)) {
      for (BlockEntry entry : BlockEntry.allOf(components, false)) {
        entries.put(requireNonNull(entry.key()).text(), entry);
      }
    }
    return entries;
  }
}
