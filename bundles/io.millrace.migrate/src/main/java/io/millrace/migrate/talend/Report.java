package io.millrace.migrate.talend;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** The state of each imported job, and what is left to do. */
public final class Report {
  /** How the reason begins where the importer itself failed. */
  public static final String FAULT = "the importer has a fault";

  private final List<Entry> entries = new ArrayList<>();
  private final Map<Section, List<String>> sections = new EnumMap<>(Section.class);

  /** What the report says beside the jobs. */
  enum Section {
    SECRETS("Secrets", "These were not copied. Set the environment variables before a run."),
    FOLDERS(
        "Folders",
        "These were on the author's machine. Change them there, or give `--set NAME=FOLDER`."),
    ROUTINES("Routines", ""),
    UNUSED(
        "From the repository",
        "No job holds a whole copy of these, so each has a file of its own."),
    LEFT_OUT("Items that were left out", "");

    private final String heading;
    private final String lead;

    Section(String heading, String lead) {
      this.heading = heading;
      this.lead = lead;
    }
  }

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
   * @param item Talend's file
   * @param file the job file in the project, or else Talend's
   * @param remarks differences that need no work
   */
  public record Entry(
      String job, Path item, String file, State state, List<String> todo, List<String> remarks) {}

  void add(Entry entry) {
    entries.add(entry);
  }

  void add(Section section, String line) {
    sections.computeIfAbsent(section, key -> new ArrayList<>()).add(line);
  }

  private int count(Section section) {
    return sections.getOrDefault(section, List.of()).size();
  }

  /** Those that need attention come first. */
  public List<Entry> entries() {
    return entries.stream().sorted(Comparator.comparing(Entry::state)).toList();
  }

  /** Such as "12 jobs: 11 converted, 1 needs work". */
  public String totals() {
    StringJoiner totals =
        new StringJoiner(", ", entries.size() + (entries.size() == 1 ? " job: " : " jobs: "), "")
            .setEmptyValue("0 jobs");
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
    if (count(Section.UNUSED) + count(Section.LEFT_OUT) > 0) {
      lines.add(
          "%d further file(s) from the repository, %d item(s) left out"
              .formatted(count(Section.UNUSED), count(Section.LEFT_OUT)));
    }
    lines.add(
        "%s has the details, with %d secret(s) to set and %d folder(s) to confirm"
            .formatted(TalendImport.REPORT, count(Section.SECRETS), count(Section.FOLDERS)));
    return lines;
  }

  String text() {
    StringBuilder text = new StringBuilder("# Import from Talend\n\n" + totals() + ".\n\n");
    text.append(
        "A converted job has no `todo`. Only `millrace check` compiles its Java, so run that next.\n");
    sections.forEach(
        (section, lines) -> section(text, "## " + section.heading, section.lead, lines));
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
