package io.millrace.review.doc;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.millrace.api.Output;
import io.millrace.api.data.Schema;
import io.millrace.api.settings.Secret;
import io.millrace.model.check.CheckedJob;
import io.millrace.model.check.SecretFinder;
import io.millrace.model.job.JobComponent;
import io.millrace.model.plan.Call;
import io.millrace.model.plan.Parameter;
import io.millrace.model.plan.Plan;
import io.millrace.model.plan.Step;
import io.millrace.review.JobTree;
import io.millrace.review.Redactor;
import io.millrace.review.lineage.Lineage;
import io.millrace.review.lineage.LineageText;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The body of one job's page. */
final class JobPage {
  private final CheckedJob job;
  private final Plan plan;
  private final Redactor redactor;
  private final Markup page = new Markup();

  private JobPage(CheckedJob job) {
    this.job = job;
    plan = requireNonNull(job.plan());
    redactor = new Redactor(job);
  }

  /** Writes it, with links to the pages of those child jobs whose files have one. */
  static Markup of(CheckedJob job, Lineage lineage, Markup picture, Map<Path, String> pages) {
    JobPage body = new JobPage(job);
    body.head(picture, pages);
    body.context();
    body.lineage(lineage);
    body.page.add("<h2>Components</h2>");
    job.subjobs().forEach(subjob -> subjob.steps().forEach(body::component));
    job.job().components().keySet().stream()
        .filter(job.leftOut()::contains)
        .forEach(body::component);
    return body.page;
  }

  private void head(Markup picture, Map<Path, String> pages) {
    page.add("<nav><a href='index.html'>All jobs</a></nav><h1>%s</h1>", plan.name());
    if (plan.description() != null) {
      page.add("<p class='text'>%s</p>", redactor.text(plan.description()));
    }
    page.add("<figure>%s</figure>", picture);
    job.job()
        .notes()
        .forEach(note -> page.add("<p class='text note'>%s</p>", redactor.text(note.text())));
    for (Call call : plan.calls()) {
      String child = pages.get(call.file());
      page.add(
          "<p>%s runs the job %s</p>",
          call.component(),
          child == null
              ? call.name()
              : new Markup().add("<a href='%s.html'>%s</a>", child, call.name()));
    }
  }

  private void context() {
    if (plan.parameters().isEmpty()) {
      return;
    }
    page.add("<h2>Context</h2><table><tr><th>Parameter<th>Type<th>Default");
    plan.contexts().keySet().forEach(set -> page.add("<th>%s", set));
    page.add("<th>Description");
    for (Parameter parameter : plan.parameters()) {
      page.add(
          "<tr><td>%s<td>%s", parameter.name(), parameter.secret() ? "secret" : parameter.type());
      value(parameter, parameter.defaultValue());
      plan.contexts().values().forEach(set -> value(parameter, set.get(parameter.name())));
      page.add("<td>%s", redactor.text(requireNonNullElse(parameter.description(), "")));
    }
    page.add("</table>");
  }

  private void value(Parameter parameter, @Nullable String text) {
    boolean secret = parameter.secret() || SecretFinder.isSecretName(parameter.name());
    page.add("<td><code>%s</code>", text == null ? "" : secret ? Secret.MASK : redactor.text(text));
  }

  private void lineage(Lineage lineage) {
    page.add("<h2>Lineage</h2>");
    lineage.inputs().keySet().forEach(input -> page.add("<p>Reads %s</p>", input.title()));
    lineage
        .outputs()
        .forEach(
            (output, traced) -> {
              page.add("<h3>Writes %s</h3><table><tr><th>Column<th>Comes from", output.title());
              traced
                  .columns()
                  .forEach((name, trail) -> trail(name, LineageText.lines(trail, true)));
              trail("(rows)", LineageText.lines(traced.rows(), false));
              page.add("</table>");
            });
    if (!lineage.untraced().isEmpty()) {
      page.add("<p>Not traced: %s</p>", String.join(", ", lineage.untraced()));
    }
  }

  private void trail(String name, List<String> lines) {
    if (!lines.isEmpty()) {
      page.add("<tr><td>%s<td><code>%s</code>", name, String.join("\n", lines));
    }
  }

  private void component(String id) {
    JobComponent component = requireNonNull(job.job().components().get(id));
    page.add(
        "<h3 id='c-%s'>%s <small>%s%s</small></h3><table>",
        id, id, component.typeName(), job.leftOut().contains(id) ? ", left out" : "");
    JobTree.Settings keys = JobTree.of(component);
    keys.remove("type");
    keys.forEach(this::setting);
    page.add("</table>");
    Step step = job.steps().get(id);
    if (step != null) {
      step.outputs().forEach(this::columns);
    }
  }

  private void setting(String path, @Nullable Object value) {
    if (value instanceof JobTree.Columns columns) {
      StringJoiner lines = new StringJoiner("\n");
      columns.forEach((name, column) -> lines.add(name + ": " + redactor.value(column)));
      page.add("<tr><td>%s<td><code>%s</code>", path, lines);
    } else if (value instanceof Map<?, ?> map && !map.isEmpty()) {
      map.forEach((key, entry) -> setting(path + "." + key, entry));
    } else {
      Object shown = value instanceof List<?> list && list.size() == 1 ? list.get(0) : value;
      page.add("<tr><td>%s<td><code>%s</code>", path, redactor.value(shown));
    }
  }

  private void columns(String output, @Nullable Schema schema) {
    if (schema != null && !output.equals(Output.REJECT)) {
      page.add("<details><summary>Columns of %s (%s)</summary><table>", output, schema.size());
      schema
          .columns()
          .forEach(
              column ->
                  page.add("<tr><td>%s<td><code>%s</code>", column.name(), column.declaration()));
      page.add("</table></details>");
    }
  }
}
