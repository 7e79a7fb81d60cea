package io.millrace.review.doc;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.millrace.model.check.CheckedJob;
import io.millrace.model.plan.Plan;
import io.millrace.review.Redactor;
import io.millrace.review.lineage.Dataset;
import io.millrace.review.lineage.Lineage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes static pages that need no script, server or other file. */
public final class Site {
  private static final String INDEX = "index";
  private static final String STYLE =
      """
      body { font: 15px/1.5 system-ui, sans-serif; color: #1c2330; max-width: 72em; margin: 2em auto; padding: 0 1em }
      h2 { margin-top: 1.6em; border-bottom: 1px solid #d8dde6 }
      a { color: #2f6fde }
      small { color: #5b6577; font-weight: normal }
      figure { margin: 1em 0; overflow-x: auto }
      table { border-collapse: collapse; margin: .5em 0 }
      th, td { text-align: left; vertical-align: top; padding: .25em 2em .25em 0; border-bottom: 1px solid #edf0f5 }
      code, .text { white-space: pre-wrap; overflow-wrap: anywhere }
      code { font-size: 13px }
      .note { background: #fff6cc; padding: .5em }
      """;

  private Site() {}

  /** Writes {@code index.html}, and for each job, which has no problems, a page and its picture. */
  public static void write(List<CheckedJob> jobs, Path folder) throws IOException {
    Map<Path, String> names = fileNames(jobs);
    Files.createDirectories(folder);
    Markup index =
        new Markup().add("<h1>Jobs</h1><table><tr><th>Job<th>Description<th>Reads<th>Writes");
    for (CheckedJob job : jobs) {
      Plan plan = requireNonNull(job.plan());
      String name = requireNonNull(names.get(plan.file()));
      Lineage lineage = Lineage.of(job, Map.of());
      Markup picture = Picture.of(job);
      Files.writeString(folder.resolve(name + ".svg"), picture.toString());
      write(folder, name, plan.name(), JobPage.of(job, lineage, picture, names));
      index.add(
          "<tr><td><a href='%s.html'>%s</a><td>%s<td><code>%s</code><td><code>%s</code>",
          name,
          plan.name(),
          new Redactor(job).text(requireNonNullElse(plan.description(), "")),
          places(lineage.inputs().keySet()),
          places(lineage.outputs().keySet()));
    }
    write(folder, INDEX, "Jobs", index.add("</table>"));
  }

  private static String places(Set<Dataset> datasets) {
    return datasets.stream()
        .filter(dataset -> !dataset.namespace().isEmpty())
        .map(Dataset::name)
        .distinct()
        .collect(Collectors.joining("\n"));
  }

  /** Names that differ on a file system which ignores case, and that a URL can hold as they are. */
  private static Map<Path, String> fileNames(List<CheckedJob> jobs) {
    Set<String> taken = new HashSet<>(Set.of(INDEX));
    Map<Path, String> names = new HashMap<>();
    for (CheckedJob job : jobs) {
      String wanted = job.job().name().replaceAll("[^\\p{L}\\p{Nd}_-]", "_");
      String name = wanted;
      for (int number = 2; !taken.add(name.toLowerCase(Locale.ROOT)); number++) {
        name = wanted + "-" + number;
      }
      names.put(requireNonNull(job.plan()).file(), name);
    }
    return names;
  }

  private static void write(Path folder, String name, String title, Markup body)
      throws IOException {
    Markup page =
        new Markup()
            .add("<!DOCTYPE html>\n<html lang='en'>\n<meta charset='utf-8'>")
            .add("<meta name='viewport' content='width=device-width'>")
            .add(
                "<title>%s</title>\n<style>\n%s</style>\n%s</html>",
                title, new Markup().add(STYLE), body);
    Files.writeString(folder.resolve(name + ".html"), page.toString());
  }
}
