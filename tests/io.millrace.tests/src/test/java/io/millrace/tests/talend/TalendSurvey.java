package io.millrace.tests.talend;

import io.millrace.compiler.JobCompiler;
import io.millrace.migrate.talend.Report;
import io.millrace.migrate.talend.TalendImport;
import io.millrace.model.catalogue.Catalogue;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Measures the importer on projects of your own: {@code TalendSurvey SOURCES TARGET} imports each
 * folder of SOURCES, checks and compiles each distinct job, and prints a line for it.
 */
public final class TalendSurvey {
  private final JobCompiler compiler;
  private final Set<String> seen = new HashSet<>();
  private final Map<String, Integer> counts = new TreeMap<>();

  private TalendSurvey() {
    ClassLoader loader = TalendSurvey.class.getClassLoader();
    compiler = new JobCompiler(Catalogue.of(loader), loader);
  }

  public static void main(String[] arguments) throws IOException {
    TalendSurvey survey = new TalendSurvey();
    try (Stream<Path> sources = Files.list(Path.of(arguments[0]))) {
      for (Path source : sources.sorted().toList()) {
        survey.measure(source, Path.of(arguments[1]).resolve(source.getFileName().toString()));
      }
    }
    System.out.println(survey.counts + " of " + survey.seen.size() + " distinct jobs");
  }

  private void measure(Path source, Path target) throws IOException {
    TalendImport result = TalendImport.of(source);
    result.migration().writeTo(target);
    for (Report.Entry job : result.report().entries()) {
      // Copies of one job, such as Talend's demos, have the same name and kinds of components.
      if (seen.add(job.job() + componentsOf(job))) {
        List<String> faults =
            job.todo().isEmpty() ? problems(target.resolve(job.file())) : job.todo();
        String state =
            faults.isEmpty()
                ? passed(job)
                : job.todo().isEmpty() ? "fails check" : job.state().toString();
        counts.merge(state, 1, Integer::sum);
        System.out.println(
            state
                + "\t"
                + target.resolve(job.file())
                + "\t"
                + String.join("\t", faults).replace('\n', ' '));
      }
    }
  }

  private static Set<String> componentsOf(Report.Entry job) throws IOException {
    return Pattern.compile("componentName=\"(\\w+)")
        .matcher(Files.readString(job.item(), StandardCharsets.ISO_8859_1))
        .results()
        .map(found -> found.group(1))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private static String passed(Report.Entry job) {
    String remarks = String.join("\n", job.remarks());
    if (remarks.contains("no component that runs")) {
      return "empty";
    }
    return remarks.contains("driver is not included") ? "passes, own driver" : "passes";
  }

  private List<String> problems(Path job) {
    return compiler.compile(job).problems().stream()
        .map(problem -> problem.position().line() + ": " + problem.message())
        .toList();
  }
}
