package io.millrace.migrate;

import io.millrace.model.edit.YamlWriter;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A job that is being put together, and what its user must still see to. */
public final class Draft {
  private final String name;
  private final Entries head = new Entries();
  private final Map<String, Object> context = new LinkedHashMap<>();
  private final Map<String, Object> components = new LinkedHashMap<>();
  private final Set<String> remarks = new LinkedHashSet<>();

  /** The name is changed as far as a file's name needs. */
  public Draft(String name) {
    this.name = fileName(name);
    head.set("job", this.name);
  }

  /** Makes any text the name of a job, or of a project's shared file. */
  public static String fileName(String text) {
    String name = text.replaceAll("[^\\p{L}\\p{Nd}_-]+", "_").replaceFirst("^-", "_");
    return name.isEmpty() ? "_" : name;
  }

  public String name() {
    return name;
  }

  /** The keys above the context, such as {@code description}. */
  public Entries head() {
    return head;
  }

  /** Adds a component, and returns its keys. */
  public Entries add(String id, String type) {
    Entries keys = new Entries().set("type", type);
    components.put(id, keys.toMap());
    return keys;
  }

  public void parameter(String parameter, Entries declaration) {
    context.put(parameter, declaration.toMap());
  }

  /** Declares a parameter that the user must give a value, and returns its macro. */
  public String ask(String parameter, String what) {
    parameter(parameter, new Entries().set("type", "string").set("description", what + "."));
    remark(what + ": run with --set " + parameter + "=..., or give that parameter a default");
    return "${" + parameter + "}";
  }

  public void remark(String remark) {
    remarks.add(remark);
  }

  public List<String> remarks() {
    return List.copyOf(remarks);
  }

  /** The job file. Its remarks stand above it as comments. */
  public String text() {
    StringBuilder text = new StringBuilder();
    for (String remark : remarks) {
      text.append("# ").append(remark.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]+", " ")).append('\n');
    }
    Entries job = new Entries();
    head.toMap().forEach(job::set);
    job.set("context", context).set("components", components);
    return text + YamlWriter.write(job.toMap());
  }
}
