package io.millrace.migrate.talend.job;

import io.millrace.migrate.Draft;
import io.millrace.migrate.talend.item.Design;
import io.millrace.migrate.talend.item.Element;
import io.millrace.migrate.talend.item.Expansion;
import io.millrace.migrate.talend.item.Item;
import io.millrace.migrate.talend.item.TalendProject;
import io.millrace.migrate.talend.secret.Scrubber;
import io.millrace.migrate.talend.secret.SecretFlow;
import io.millrace.model.edit.YamlWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the jobs of one project share: each other, connections, schemas, folders and secrets. */
public final class Shared {
  private final TalendProject project;
  private final Map<Item, String> jobNames = new LinkedHashMap<>();
  private final Map<String, Item> joblets = new HashMap<>();
  private final Map<Item, Design> designs = new HashMap<>();
  private final Map<Item, Set<Item>> children = new HashMap<>();
  private final Map<String, String> files = new TreeMap<>();
  private final Map<List<String>, String> fileNames = new HashMap<>();
  private final Map<String, Names> namesByFolder = new HashMap<>();
  private final Names parameters = new Names();
  private final Map<String, String> folders = new LinkedHashMap<>();
  private final Secrets secrets = new Secrets();
  private final Usage usage = new Usage();
  private final Map<String, Set<String>> secretNames;

  public Shared(TalendProject project) {
    this.project = project;
    Names names = new Names();
    project
        .all(Item.Kind.JOB)
        .forEach(job -> jobNames.put(job, names.claim(Draft.fileName(job.label()))));
    project
        .all(Item.Kind.JOBLET)
        .forEach(joblet -> joblets.merge(joblet.label(), joblet, (one, other) -> one));
    SecretFlow flow = new SecretFlow();
    project.items().parallelStream().forEach(item -> follow(item, flow));
    secretNames = flow.secrets();
  }

  private void follow(Item item, SecretFlow flow) {
    switch (item.kind()) {
      case JOB, JOBLET -> flow.addProcess(key(item), unlessDamaged(item::process), this::calledBy);
      case METADATA -> flow.addConnection(unlessDamaged(item::document));
      case CONTEXT, ROUTINE, OTHER -> {}
    }
  }

  /** An item's translation reports that it cannot be read, and copies nothing of it. */
  private static Element unlessDamaged(Supplier<Element> reader) {
    try {
      return reader.get();
    } catch (RuntimeException e) {
      return Element.of("");
    }
  }

  private static String key(Item item) {
    return item.id().isEmpty() ? item.place() : item.id();
  }

  private List<String> calledBy(Element node) {
    String type = node.get("componentName");
    List<@Nullable Item> called =
        type.equals("tRunJob")
            ? jobs(node.setting("PROCESS:PROCESS_TYPE_PROCESS"), node.setting("PROCESS"))
            : Collections.singletonList(joblets.get(type));
    return called.stream().filter(Objects::nonNull).map(Shared::key).toList();
  }

  /** The variables of a job, joblet or context group whose values are used as secrets. */
  Set<String> secretNames(Item item) {
    return secretNames.getOrDefault(key(item), Set.of());
  }

  public String nameOf(Item job) {
    return Objects.requireNonNull(jobNames.get(job));
  }

  /** Reads a job anew. */
  Design read(Item job) {
    return Expansion.of(job, joblets, this::withoutSecrets);
  }

  /** A new parameter starts with its item's name, so that no parent job has one like it. */
  private Element withoutSecrets(Item item) {
    usage.add(item.file().toString());
    Element process = item.process();
    Names names = new Names();
    process.first("context").all("contextParameter").forEach(own -> names.reserve(own.get("name")));
    String owner = Names.identifier(item.label());
    return Scrubber.scrub(
        process, secretNames(item), word -> names.claim(Names.identifier(word + " of " + owner)));
  }

  /** A job as its callers see it. */
  public Design child(Item job) {
    return designs.computeIfAbsent(job, this::read);
  }

  /** The jobs that one runs. */
  public Set<Item> childrenOf(Item job) {
    return children.computeIfAbsent(job, key -> new LinkedHashSet<>());
  }

  /** The jobs that a tRunJob lists, each by its ID or else its name; null for a missing one. */
  public List<@Nullable Item> jobs(String ids, String labels) {
    String[] each = ids.split(";", -1);
    String[] names = labels.split(";", -1);
    List<@Nullable Item> jobs = new ArrayList<>();
    for (int index = 0; index < each.length; index++) {
      jobs.add(job(each[index], index < names.length ? names[index] : ""));
    }
    return jobs;
  }

  private @Nullable Item job(String id, String label) {
    Item item = item(id);
    return jobNames.containsKey(item)
        ? item
        : jobNames.keySet().stream()
            .filter(job -> job.label().equals(label))
            .findFirst()
            .orElse(null);
  }

  public @Nullable Item item(String id) {
    String own = Item.withoutProject(id);
    return project.items().stream()
        .filter(item -> !own.isEmpty() && item.id().equals(own))
        .findFirst()
        .orElse(null);
  }

  /**
   * Returns the name of the file in a folder that has this content, which is added if it is new.
   */
  public String file(String folder, String wanted, Object content) {
    String text = YamlWriter.write(content);
    return fileNames.computeIfAbsent(
        List.of(folder, text),
        key -> {
          String name =
              namesByFolder
                  .computeIfAbsent(folder, unused -> new Names())
                  .claim(Draft.fileName(wanted));
          files.put(folder + "/" + name + ".yaml", text);
          return name;
        });
  }

  /** Keeps a job's own parameter from becoming the name of a folder. */
  synchronized void reserve(String parameter) {
    parameters.reserve(parameter);
  }

  /** The parameter for a folder of the author's machine. */
  String folder(String path) {
    return folders.computeIfAbsent(
        path,
        key -> {
          int cut = path.lastIndexOf('/');
          String name = Names.identifier(path.substring(cut + 1));
          if (name.isEmpty() || folders.containsValue(name + "Folder")) {
            name = Names.identifier(path.substring(path.lastIndexOf('/', cut - 1) + 1));
          }
          return parameters.claim((name.isEmpty() ? "data" : name) + "Folder");
        });
  }

  public Usage usage() {
    return usage;
  }

  /** Each parameter by its folder. */
  public Map<String, String> folders() {
    return folders;
  }

  public Secrets secrets() {
    return secrets;
  }

  public Map<String, String> files() {
    return files;
  }
}
