package io.millrace.migrate.talend.job;

import io.millrace.migrate.Entries;
import io.millrace.migrate.Untranslatable;
import io.millrace.migrate.talend.item.Design;
import io.millrace.migrate.talend.item.Element;
import io.millrace.migrate.talend.item.Item;
import io.millrace.migrate.talend.item.Node;
import io.millrace.model.edit.YamlWriter;
import io.millrace.model.job.JobComponent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One Talend job on its way to a job file. */
public final class JobTranslation {

  private final Item item;
  private final Shared shared;
  private final Translators families;
  private final Design design;
  private final Contexts contexts;
  private final Names ids = Ids.fresh();
  private final Map<String, Step> steps = new LinkedHashMap<>();
  private final Map<String, Entries> components = new LinkedHashMap<>();
  private final Layout layout = new Layout();
  private final Set<String> imports = new LinkedHashSet<>();
  private final Set<String> remarks = new LinkedHashSet<>();

  /**
   * A job file.
   *
   * @param todo what keeps it from passing its check
   * @param remarks how it differs from Talend's without needing work
   */
  public record Result(String text, List<String> todo, List<String> remarks) {}

  /**
   * Reads the job.
   *
   * @throws Untranslatable if its file is damaged
   */
  public JobTranslation(Item item, Shared shared, Translators families) {
    this.item = item;
    this.shared = shared;
    this.families = families;
    design = shared.read(item);
    contexts = new Contexts(item, design, shared);
  }

  public Result translate() {
    String kind = design.root().get("jobType");
    if (!kind.isEmpty() && !kind.equalsIgnoreCase("Standard")) {
      throw new Untranslatable("this is a " + kind + " job, and only standard jobs are imported");
    }
    for (Node node : Order.of(design)) {
      steps.put(node.name(), new Step(this, node, ids.claim(Ids.wanted(design, node))));
    }
    List<String> todo = new ArrayList<>(JobSettings.translate(this));
    steps.values().forEach(Step::translate);
    steps.values().forEach(step -> todo.addAll(step.finish()));
    if (steps.isEmpty()) {
      todo.add("the job is empty in Talend; delete it");
    } else if (steps.values().stream().noneMatch(Step::runs)) {
      remark("the job has no component that runs, and had none in Talend");
    }
    Entries job = new Entries().set("job", shared.nameOf(item));
    job.set("description", item.description().isEmpty() ? null : Java.tidy(item.description()));
    job.set("java", new Entries().set("dialect", "talend").set("imports", List.copyOf(imports)));
    contexts.writeTo(job, item.label());
    Map<String, Object> written = new LinkedHashMap<>();
    components.forEach((id, keys) -> written.put(id, commonKeysFirst(keys.toMap())));
    job.toMap().put("components", written);
    job.set("notes", notes()).set("layout", layout.arrange(components));
    return new Result(YamlWriter.write(job.toMap()), todo, List.copyOf(remarks));
  }

  private static Map<String, Object> commonKeysFirst(Map<String, Object> keys) {
    Map<String, Object> ordered = new LinkedHashMap<>();
    JobComponent.KEYS.stream()
        .filter(keys::containsKey)
        .forEach(key -> ordered.put(key, keys.get(key)));
    ordered.putAll(keys);
    return ordered;
  }

  /** Talend's notes, and as further notes its subjobs' titles and its nodes' comments. */
  private List<Object> notes() {
    List<Object> notes = new ArrayList<>();
    for (Element note : design.root().all("note")) {
      if (!note.get("text").isBlank()) {
        notes.add(
            note(
                note.get("text"),
                note.number("posX"),
                note.number("posY"),
                note.number("sizeWidth"),
                note.number("sizeHeight")));
      }
    }
    design
        .titles()
        .forEach((node, title) -> notes.add(note(title, node.x() + 64, node.y() - 56, 256, 28)));
    for (Node node : design.nodes()) {
      String comment = node.parameters().get("COMMENT");
      if (!comment.isEmpty()) {
        notes.add(note(comment, node.x(), node.y() + 80, 160, 48));
      }
    }
    return notes;
  }

  private static Object note(String text, int x, int y, int width, int height) {
    return new Entries()
        .set("text", Java.tidy(text))
        .set("at", Layout.point(x, y))
        .set("size", Layout.point(Math.max(width, 32), Math.max(height, 24)))
        .toMap();
  }

  public Item item() {
    return item;
  }

  public Design design() {
    return design;
  }

  public Shared shared() {
    return shared;
  }

  public Contexts contexts() {
    return contexts;
  }

  Translators families() {
    return families;
  }

  public Collection<Step> steps() {
    return steps.values();
  }

  public Step step(String name) {
    return Objects.requireNonNull(steps.get(design.node(name).name()));
  }

  /** Takes in a node's import statements. They hold for the whole job, as in Talend. */
  public void imports(Step step) {
    Matcher stated =
        Pattern.compile("import\\s+([^;]+);")
            .matcher(Java.withoutComments(step.parameters().get("IMPORT")));
    while (step.runs() && stated.find()) {
      imports.add(stated.group(1).strip());
    }
  }

  String claim(String id) {
    return ids.claim(id);
  }

  Entries add(String id, String type, int x, int y) {
    Entries keys = new Entries().set("type", type);
    components.put(id, keys);
    layout.add(id, x, y);
    return keys;
  }

  void deactivate(String id) {
    Objects.requireNonNull(components.get(id)).set("active", false);
  }

  void remark(String remark) {
    remarks.add(remark);
  }
}
