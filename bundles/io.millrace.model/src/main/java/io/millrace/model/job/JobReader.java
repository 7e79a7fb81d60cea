package io.millrace.model.job;

import static java.util.Objects.requireNonNullElse;

import io.millrace.model.Position;
import io.millrace.model.Problems;
import io.millrace.model.catalogue.Catalogue;
import io.millrace.model.project.FormatVersion;
import io.millrace.model.project.Project;
import io.millrace.model.project.SharedFiles;
import io.millrace.model.yaml.Expect;
import io.millrace.model.yaml.Keys;
import io.millrace.model.yaml.Mapping;
import io.millrace.model.yaml.Node;
import io.millrace.model.yaml.Pair;
import io.millrace.model.yaml.Scalar;
import io.millrace.model.yaml.YamlFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads what a job file says, apart from the values of its components' settings. */
public final class JobReader {
  /** The keys of {@code millrace.yaml}, beside {@code format}. */
  private static final List<String> PROJECT_KEYS =
      List.of("name", "description", "timeZone", "java", "context", "contexts");

  private static final List<String> NOTE_KEYS = List.of("text", "at", "size");

  private final SharedFiles shared;
  private final Problems problems;
  private final ComponentReader components;

  public JobReader(Catalogue catalogue, SharedFiles shared, Problems problems) {
    this.shared = shared;
    this.problems = problems;
    components = new ComponentReader(catalogue, problems);
  }

  public Job read(YamlFile file) {
    Keys project = readProject();
    List<Pair> content = FormatVersion.content(file.root(), "a job file", problems);
    Keys keys = Expect.keys(content, Job.KEYS, "a job", problems);
    Node format = keys.get(FormatVersion.KEY);
    if (format != null) {
      problems.add(format.position(), "'format' must be a whole number, without quotes");
    }
    int problemsBefore = problems.count();
    Map<String, JobComponent> byId = new LinkedHashMap<>();
    for (Pair pair : Expect.pairs(keys.get("components"), "'components'", problems)) {
      byId.put(pair.name(), components.read(pair));
    }
    boolean hasKeys = file.root() instanceof Mapping || file.root().isNull();
    if (byId.isEmpty() && hasKeys && problems.count() == problemsBefore) {
      problems.add(Position.startOf(file.source().file()), "the job has no components");
    }
    Node zone = keys.get("timeZone") == null ? project.get("timeZone") : keys.get("timeZone");
    return new Job(
        file,
        name(Expect.scalar(keys.get("job"), "'job'", problems), file.source().file()),
        Expect.text(keys.get("description"), "'description'", problems),
        Expect.scalar(zone, "'timeZone'", problems),
        Expect.flag(keys.get("statistics"), false, "'statistics'", problems),
        JavaKeys.NONE.and(project.get("java"), problems).and(keys.get("java"), problems),
        contexts(new ContextReader(problems), project, keys),
        byId,
        notes(keys.get("notes")),
        layout(keys.get("layout")));
  }

  /** Returns a job without components, which declares each parameter that the texts name. */
  public Job around(List<Scalar> templates, Path file) {
    Keys project = readProject();
    ContextReader reader = new ContextReader(problems);
    templates.forEach(reader::declareMentioned);
    return new Job(
        YamlFile.parse(file, ""),
        name(null, file),
        null,
        Expect.scalar(project.get("timeZone"), "'timeZone'", problems),
        false,
        JavaKeys.NONE,
        contexts(reader, project, new Keys(Map.of())),
        Map.of(),
        List.of(),
        Map.of());
  }

  /** Reads {@code millrace.yaml}; a project without one has no keys. */
  public Keys readProject() {
    Project project = shared.project();
    SharedFiles.Content content =
        project.isDeclared() ? shared.read(project.root().resolve(Project.FILE), problems) : null;
    return Expect.keys(
        content == null ? List.of() : content.pairs(), PROJECT_KEYS, Project.FILE, problems);
  }

  private String name(@Nullable Scalar stated, Path file) {
    if (stated == null) {
      return String.valueOf(file.getFileName()).replaceFirst("(\\.job)?\\.(ya?ml|json)$", "");
    }
    if (stated.text().contains("/") || !Project.isName(stated.text())) {
      problems.add(
          stated.position(),
          "a job's name is also its jar's; use letters, digits, spaces, '_', '-' and '.'");
    }
    return stated.text();
  }

  private Contexts contexts(ContextReader reader, Keys project, Keys job) {
    reader.readParameters(project.get("context"));
    reader.readParameters(job.get("context"));
    reader.readSets(project.get("contexts"), true);
    for (String name : shared.names(Project.CONTEXTS)) {
      SharedFiles.Content set =
          Project.isName(name)
              ? shared.read(shared.project().file(Project.CONTEXTS, name), problems)
              : null;
      if (set != null) {
        reader.readSet(name, set.pairs(), true);
      }
    }
    reader.readSets(job.get("contexts"), false);
    return reader.contexts();
  }

  private List<Job.Note> notes(@Nullable Node node) {
    List<Job.Note> notes = new ArrayList<>();
    for (Node item : Expect.items(node)) {
      Keys keys =
          item instanceof Mapping details
              ? Expect.keys(details.pairs(), NOTE_KEYS, "a note", problems)
              : new Keys(Map.of());
      String text =
          Expect.text(item instanceof Mapping ? keys.get("text") : item, "a note", problems);
      notes.add(
          new Job.Note(
              requireNonNullElse(text, ""), point(keys.get("at")), point(keys.get("size"))));
    }
    return notes;
  }

  /** A place for a component that is gone does no harm, so it is no mistake. */
  private Map<String, Job.Point> layout(@Nullable Node node) {
    Map<String, Job.Point> layout = new LinkedHashMap<>();
    for (Pair pair : Expect.pairs(node, "'layout'", problems)) {
      Job.Point point = point(pair.value());
      if (point != null) {
        layout.put(pair.name(), point);
      }
    }
    return layout;
  }

  private Job.@Nullable Point point(@Nullable Node node) {
    if (node == null) {
      return null;
    }
    Job.Point point = Job.Point.of(node.toData());
    if (point == null) {
      problems.add(node.position(), "this must be two whole numbers, such as [80, 120]");
    }
    return point;
  }
}
