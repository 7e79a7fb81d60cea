package io.millrace.studio.run;

import io.millrace.api.Link;
import io.millrace.model.project.Project;
import io.millrace.studio.MillraceCommand;
import io.millrace.studio.OpenJob;
import io.millrace.studio.diagram.Diagram;
import io.millrace.studio.diagram.DiagramEdits;
import io.millrace.studio.ui.Ui;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Fetches a link's rows from a hidden copy of the job, in which whatever is unfinished and does not
 * feed the link is deactivated. So the start of a job can be tried before its end is drawn.
 */
final class PreviewRun {
  private final Project project;
  private final Path file;
  private final String text;
  private final List<String> setAside;
  private final Link link;
  private final String limit;
  private final @Nullable String context;

  PreviewRun(OpenJob job, Link link, String limit) {
    this.link = link;
    this.limit = limit;
    project = job.project();
    file = job.file();
    text = job.text();
    context = Runs.context(file);
    Diagram diagram = job.diagram();
    List<String> feeding = diagram.upstream(link.component());
    // The compiler has not seen an unfinished job, so all that the subjob can spare goes.
    setAside =
        diagram.nodes().keySet().stream()
            .filter(id -> !feeding.contains(id))
            .filter(id -> diagram.inOneSubjob(id, link.component()) || !job.problems(id).isEmpty())
            .toList();
  }

  List<Map<?, ?>> rows() throws IOException, InterruptedException {
    Path copy = Files.createTempFile(file.getParent(), ".preview", Project.JOB_ENDING);
    try {
      Files.writeString(copy, new DiagramEdits(text).setActive(setAside, false).text());
      List<String> arguments =
          new ArrayList<>(List.of("preview", copy.toString(), link.toString(), "--limit", limit));
      if (context != null) {
        arguments.add("--context=" + context);
      }
      MillraceCommand.Outcome outcome =
          MillraceCommand.in(project, arguments.toArray(String[]::new)).run();
      try {
        return RowsTable.parse(outcome.orThrow().lines().filter(line -> line.startsWith("{")));
      } catch (IOException e) {
        // The copy's lines are not the file's.
        throw new IOException(
            Ui.describe(e).replaceAll(Pattern.quote(copy.toString()) + "[:0-9]*:? ?", ""), e);
      }
    } finally {
      Files.deleteIfExists(copy);
    }
  }
}
