package io.millrace.migrate.talend;

import io.millrace.migrate.talend.job.Shared;
import io.millrace.model.project.Project;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** The state of each imported job, and what is left to do. */
public final class Report {
  /** How the reason begins where the importer itself failed. */
  public static final String FAULT = "the importer has a fault";

  private final List<Entry> entries = new ArrayList<>();
  private final List<String> secrets = new ArrayList<>();
  private final List<String> folders = new ArrayList<>();
  private final List<String> remarks = new ArrayList<>();

  /** How far a job has come. */
  public enum State {
    NOT_IMPORTED,
    NEEDS_WORK,
    CONVERTED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
  }

  /**
   * One job.
   *
   * @param file the job file in the project, or else Talend's
   * @param remarks differences that need no work
   */
  public record Entry(
      String job, String file, State state, List<String> todo, List<String> remarks) {}

  void add(Entry entry) {
    entries.add(entry);
  }

  void add(String root, Shared project) {
    project.secrets().forEach((what, variable) -> secrets.add("`" + variable + "`: " + what));
    project
        .folders()
        .forEach(
            (folder, parameter) ->
                folders.add("`" + parameter + "` in " + root + Project.FILE + ": " + folder));
  }

  void remark(String remark) {
    remarks.add(remark);
  }

  /** Those that need attention come first. */
  public List<Entry> entries() {
    return entries.stream().sorted(Comparator.comparing(Entry::state)).toList();
  }

  /** Such as "12 jobs: 11 converted, 1 needs work". */
  public String totals() {
    StringJoiner totals =
        new StringJoiner(", ", entries.size() + (entries.size() == 1 ? " job: " : " jobs: "), "");
    for (State state : List.of(State.CONVERTED, State.NEEDS_WORK, State.NOT_IMPORTED)) {
      long count = entries.stream().filter(entry -> entry.state() == state).count();
      if (count > 0) {
        totals.add(count + " " + (count > 1 ? state.toString().replace("needs", "need") : state));
      }
    }
    return totals.toString();
  }

  /** For a terminal, on which what matters most should come last. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    for (Entry entry :
        entries.stream().sorted(Comparator.comparing(Entry::state).reversed()).toList()) {
      lines.add(oneLine("%-12s  %s".formatted(entry.state(), entry.file())));
      entry.todo().forEach(todo -> lines.add("  - " + oneLine(todo)));
    }
    lines.add(totals());
    lines.add(
        "%s has the details, with %d secret(s) to set and %d folder(s) to confirm"
            .formatted(TalendImport.REPORT, secrets.size(), folders.size()));
    return lines;
  }

  String text() {
    StringBuilder text = new StringBuilder("# Import from Talend\n\n" + totals() + ".\n\n");
    text.append(
        "A converted job has no `todo`. Only `millrace check` compiles its Java, so run that next.\n");
    section(
        text,
        "## Secrets",
        "No password was copied. Set these environment variables before a run.",
        secrets);
    section(
        text,
        "## Folders",
        "These were on the author's machine. Change them there, or give `--set NAME=FOLDER`.",
        folders);
    section(text, "## Routines", "", remarks);
    text.append("\n## Jobs\n\n| Job | State | File |\n|---|---|---|\n");
    for (Entry entry : entries()) {
      text.append(
          "| %s | %s | %s |\n"
              .formatted(markdown(entry.job()), entry.state(), markdown(entry.file())));
    }
    for (Entry entry : entries()) {
      List<String> lines =
          Stream.concat(
                  entry.todo().stream().map(todo -> "**To do:** " + todo), entry.remarks().stream())
              .toList();
      section(text, "### " + markdown(entry.job()), "", lines);
    }
    return text.toString();
  }

  private static void section(StringBuilder text, String heading, String lead, List<String> lines) {
    if (!lines.isEmpty()) {
      text.append('\n').append(heading).append("\n\n").append(lead.isEmpty() ? "" : lead + "\n\n");
      lines.forEach(line -> text.append("- ").append(markdown(line)).append('\n'));
    }
  }

  private static String oneLine(String text) {
    return text.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]+", " ");
  }

  private static String markdown(String text) {
    return oneLine(text).replaceAll("[<\\[|]", "\\\\$0");
  }
}
