package io.millrace.studio.forms.view;

import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.model.catalogue.RecordType;
import io.millrace.model.catalogue.Shape;
import io.millrace.model.job.Job;
import io.millrace.studio.forms.data.JobDraft;
import io.millrace.studio.forms.data.Slot;
import io.millrace.studio.forms.data.Words;
import io.millrace.studio.forms.fields.Row;
import io.millrace.studio.forms.fields.Rows;
import io.millrace.studio.forms.fields.SlotSheet;
import io.millrace.studio.forms.fields.TableField;
import io.millrace.studio.forms.fields.TextField;
import io.millrace.studio.forms.grid.Cell;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The pages of the job's own settings. */
final class JobPages {
  private static final Shape TEXT = new Shape.Lone(String.class);

  /** The dialects of a job's Java. */
  public enum Dialect {
    MILLRACE,
    TALEND
  }

  /** The keys under {@code java}. */
  public record JavaOptions(
      @Setting(
              help =
                  "With Talend, expressions and code follow Talend's rules. Unless set, the project decides.")
          @Nullable Dialect dialect,
      @Setting(help = "What Java's import takes, such as java.io.File.", editor = Editor.IMPORTS)
          List<String> imports,
      @Setting(help = "Jars, from the project's folder.", editor = Editor.JAR)
          List<String> libraries) {}

  private JobPages() {}

  static Map<String, Supplier<List<Row>>> of(JobDraft draft) {
    Slot job = draft.slot();
    Map<String, Supplier<List<Row>>> pages = new LinkedHashMap<>();
    pages.put("Context", () -> context(job));
    pages.put("Job", () -> job(job));
    pages.put(
        "Java options",
        () -> Rows.of(job.key("java", Job.KEYS), RecordType.of(JavaOptions.class), Rows.Level.ALL));
    return pages;
  }

  private static List<Row> job(Slot job) {
    return List.of(
        row(job, "job", "Name", "Also the name of the exported jar.", Editor.DEFAULT),
        row(job, "description", "Description", "What the job is for.", Editor.TEXT),
        made(
            row(
                job,
                "timeZone",
                "Time zone",
                "The zone of the date macros, such as Europe/Berlin.",
                Editor.DEFAULT),
            (parent, row) -> new TextField(parent, () -> zone(row.slot()), false)),
        Row.of(
            job.key("statistics", Job.KEYS),
            Row.setting(
                "statistics",
                "Statistics",
                "Reports every component to StatCatcher.",
                new Shape.Lone(Boolean.class),
                Editor.DEFAULT,
                "false"),
            0));
  }

  private static List<Row> context(Slot job) {
    return List.of(
        made(
            row(
                job,
                "context",
                "Parameters",
                "Settings read one as ${name}, and expressions as context.name.",
                Editor.DEFAULT),
            (parent, row) -> new TableField(parent, () -> new ContextSheet(job))),
        made(
            row(
                job,
                "contexts",
                "Context sets",
                "Each set, such as prod, gets a column of values above. The Run view chooses one.",
                Editor.DEFAULT),
            (parent, row) -> new TableField(parent, () -> new SetsSheet(row.slot()))));
  }

  private static Cell zone(Slot slot) {
    return Cell.text(slot.text(), typed -> slot.set(typed.isEmpty() ? null : typed))
        .offering(() -> ZoneId.getAvailableZoneIds().stream().sorted().toList())
        .hinting("the project's, else the machine's")
        .checkedIn(slot.draft());
  }

  private static Row row(Slot job, String key, String label, String help, Editor editor) {
    return Row.of(job.key(key, Job.KEYS), Row.setting(key, label, help, TEXT, editor, null), 0);
  }

  private static Row made(Row row, Row.Maker maker) {
    return new Row(row.slot(), row.setting(), 0, maker);
  }

  private static final class SetsSheet extends SlotSheet {
    SetsSheet(Slot sets) {
      super(sets, true);
    }

    @Override
    public List<Heading> headings() {
      return List.of(new Heading("Set", 10, 1), new Heading("Gives values to", 20, 4));
    }

    @Override
    public Cell cell(int row, int column) {
      return column == 0
          ? nameCell(row, Map.of())
          : Cell.readOnly(row == size() ? "" : Words.some(entry(row).names(), 8)).asMuted();
    }
  }
}
