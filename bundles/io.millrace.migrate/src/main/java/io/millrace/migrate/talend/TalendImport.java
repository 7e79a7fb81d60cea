package io.millrace.migrate.talend;

import io.millrace.migrate.Draft;
import io.millrace.migrate.Entries;
import io.millrace.migrate.Migration;
import io.millrace.migrate.Untranslatable;
import io.millrace.migrate.talend.family.Families;
import io.millrace.migrate.talend.item.Item;
import io.millrace.migrate.talend.item.TalendProject;
import io.millrace.migrate.talend.job.JobTranslation;
import io.millrace.migrate.talend.job.Names;
import io.millrace.migrate.talend.job.Shared;
import io.millrace.model.edit.YamlWriter;
import io.millrace.model.project.Project;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipException;

/**
 * Turns Talend's projects into Millrace's. It changes nothing of them, and runs none of their code.
 */
public final class TalendImport {
  /** The report's file. */
  public static final String REPORT = "import-report.md";

  private final Migration migration = new Migration();
  private final Report report = new Report();

  private TalendImport() {}

  /**
   * Translates a workspace, a project's folder, or an export zip.
   *
   * @throws Untranslatable if it holds nothing of Talend's
   */
  public static TalendImport of(Path source) throws IOException {
    TalendImport result = new TalendImport();
    if (Files.isDirectory(source)) {
      result.translate(source.toRealPath());
    } else {
      // Entries are read where they are, so no name in the archive becomes a path here.
      try (FileSystem zip = FileSystems.newFileSystem(source)) {
        result.translate(zip.getPath("/"));
      } catch (ZipException | ProviderNotFoundException e) {
        throw new Untranslatable(
            "this is no folder, and no zip file that can be read"
                + (e instanceof ZipException ? " (" + e.getMessage() + ")" : ""));
      }
    }
    return result;
  }

  public Migration migration() {
    return migration;
  }

  public Report report() {
    return report;
  }

  private void translate(Path source) throws IOException {
    List<TalendProject> projects = TalendProject.findIn(source);
    if (projects.isEmpty()) {
      throw new Untranslatable(
          "there is no Talend job here; name a workspace, a project's folder or a zip of exported items");
    }
    Names folders = new Names();
    for (TalendProject project : projects) {
      translate(
          project, projects.size() == 1 ? "" : folders.claim(Draft.fileName(project.name())) + "/");
    }
    add(REPORT, report.text());
  }

  private void translate(TalendProject project, String root) {
    Shared shared = new Shared(project);
    Families families = new Families();
    Map<Item, String> paths = new LinkedHashMap<>();
    Map<Item, JobTranslation> jobs = new ConcurrentHashMap<>();
    Map<Item, String> failures = new ConcurrentHashMap<>();
    // All are read first, so that no folder's parameter takes a name that any job has.
    project.all(Item.Kind.JOB).parallelStream()
        .forEach(
            item ->
                attempt(
                    item,
                    failures,
                    () -> jobs.put(item, new JobTranslation(item, shared, families))));
    Map<Item, JobTranslation.Result> results = new HashMap<>();
    for (Item item : project.all(Item.Kind.JOB)) {
      paths.put(
          item,
          root
              + "jobs/"
              + item.folders().stream()
                  .map(name -> Draft.fileName(name) + "/")
                  .collect(Collectors.joining())
              + shared.nameOf(item)
              + Project.JOB_ENDING);
      JobTranslation job = jobs.remove(item);
      if (job != null) {
        attempt(item, failures, () -> results.put(item, job.translate()));
      }
    }
    paths.forEach(
        (item, path) -> {
          JobTranslation.Result result = results.get(item);
          if (result == null) {
            report.add(
                new Report.Entry(
                    item.label(),
                    item.file(),
                    String.valueOf(item.file().getFileName()),
                    Report.State.NOT_IMPORTED,
                    List.of(failures.getOrDefault(item, "")),
                    List.of()));
            return;
          }
          List<String> todo = new ArrayList<>(result.todo());
          shared.childrenOf(item).stream()
              .filter(child -> needsWork(child, results, shared, new HashSet<>()))
              .forEach(child -> todo.add("its child job " + shared.nameOf(child) + " needs work"));
          add(path, result.text());
          report.add(
              new Report.Entry(
                  item.label(),
                  item.file(),
                  path,
                  todo.isEmpty() ? Report.State.CONVERTED : Report.State.NEEDS_WORK,
                  todo,
                  result.remarks()));
        });
    addShared(project, shared, root);
  }

  private void addShared(TalendProject project, Shared shared, String root) {
    project.all(Item.Kind.ROUTINE).forEach(routine -> routine(routine, root, shared));
    project.items().forEach(new Repository(shared, root, report)::add);
    shared.files().forEach((path, text) -> add(root + path, text));
    Entries context = new Entries();
    shared.folders().forEach((folder, parameter) -> context.text(parameter, folder));
    add(
        root + Project.FILE,
        YamlWriter.write(new Entries().set("format", 1).set("context", context).toMap()));
    shared
        .secrets()
        .uses()
        .forEach(
            (variable, uses) ->
                report.add(
                    Report.Section.SECRETS, "`" + variable + "`: " + String.join("; ", uses)));
    shared
        .folders()
        .forEach(
            (folder, parameter) ->
                report.add(
                    Report.Section.FOLDERS,
                    "`" + parameter + "` in " + root + Project.FILE + ": " + folder));
  }

  private static boolean needsWork(
      Item job, Map<Item, JobTranslation.Result> results, Shared shared, Set<Item> seen) {
    JobTranslation.Result result = results.get(job);
    return result == null
        || !result.todo().isEmpty()
        || (seen.add(job)
            && shared.childrenOf(job).stream()
                .anyMatch(child -> needsWork(child, results, shared, seen)));
  }

  /** Whatever is wrong with one job must cost no other. */
  private static void attempt(Item item, Map<Item, String> failures, Runnable work) {
    try {
      work.run();
    } catch (Untranslatable e) {
      failures.put(item, String.valueOf(e.getMessage()));
    } catch (RuntimeException | StackOverflowError e) {
      failures.put(
          item,
          Report.FAULT
              + " ("
              + e.getClass().getName()
              + " at "
              + Stream.of(e.getStackTrace())
                  .filter(at -> at.getClassName().startsWith("io.millrace"))
                  .findFirst()
                  .orElse(null)
              + ")");
    }
  }

  private void routine(Item routine, String root, Shared shared) {
    String path = root + Project.ROUTINES + "/" + Draft.fileName(routine.label()) + ".java";
    try {
      add(path, Routines.source(routine, path, shared.secrets(), report));
    } catch (Untranslatable e) {
      report.add(Report.Section.LEFT_OUT, root + routine.place() + ": " + e.getMessage());
    }
  }

  private void add(String path, String text) {
    migration.add(path, text, List.of());
  }
}
