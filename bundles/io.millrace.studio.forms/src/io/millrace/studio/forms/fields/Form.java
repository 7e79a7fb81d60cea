package io.millrace.studio.forms.fields;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.millrace.model.catalogue.SettingInfo;
import io.millrace.studio.forms.data.Draft;
import io.millrace.studio.forms.data.Finding;
import io.millrace.studio.forms.data.Words;
import io.millrace.studio.forms.grid.Scrolling;
import io.millrace.studio.ui.Layouts;
import io.millrace.studio.ui.Look;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;

/** A scrolling page of labelled fields, each with its help or its problem beside it. */
public final class Form {
  public static final int LABEL_WIDTH = 150;

  private static final int INDENT = 14;
  private static final int MOST_PROBLEMS = 3;

  private final Composite content;
  private final Supplier<List<Row>> rows;
  private final Label nothing;
  private Map<Object, Line> lines = new LinkedHashMap<>();

  public Form(Composite parent, Draft draft, Supplier<List<Row>> rows) {
    this.rows = rows;
    content = Scrolling.page(parent);
    GridLayoutFactory.fillDefaults().numColumns(3).margins(14, 10).spacing(12, 6).applyTo(content);
    nothing = Look.styled(Layouts.label(content, "There is nothing to set here."), "muted");
    GridDataFactory.fillDefaults().span(3, 1).applyTo(nothing);
    draft
        .listeners()
        .add(
            content,
            () -> {
              if (control().getVisible()) {
                refresh();
              }
            });
  }

  public Control control() {
    return content.getParent();
  }

  /** Adds and removes lines as the values ask, and keeps the others with their focus and typing. */
  public void refresh() {
    Map<Object, Line> old = lines;
    lines = new LinkedHashMap<>();
    Control above = nothing;
    for (Row row : rows.get()) {
      Line line = old.remove(row.identity());
      if (line == null) {
        line = new Line(row);
        for (Control control : line.controls()) {
          control.moveBelow(above);
          above = control;
        }
      }
      lines.put(row.identity(), line);
      line.refresh();
      above = line.note;
    }
    old.values().forEach(line -> line.controls().forEach(Control::dispose));
    Layouts.show(nothing, lines.isEmpty());
    Scrolling.fit(content);
  }

  private final class Line {
    private final Row row;
    private final Label label;
    private final Field field;
    private final Label spacer;
    private final Label note;
    private String noteStyle = "";

    Line(Row row) {
      this.row = row;
      String help = Words.literal(row.setting().help());
      label = new Label(content, SWT.WRAP);
      label.setText(Words.literal(row.setting().label()));
      label.setToolTipText(help);
      field = row.maker().make(content, row);
      spacer = new Label(content, SWT.NONE);
      note = new Label(content, SWT.WRAP);
      note.setToolTipText(help);
      note.setFont(Look.font(-1, SWT.NORMAL));
      boolean wide = field.isWide();
      GridDataFactory.swtDefaults()
          .align(SWT.BEGINNING, wide ? SWT.BEGINNING : SWT.CENTER)
          .indent(row.depth() * INDENT, wide ? 5 : 0)
          .hint(LABEL_WIDTH - row.depth() * INDENT, SWT.DEFAULT)
          .applyTo(label);
      GridDataFactory across =
          GridDataFactory.fillDefaults().align(SWT.FILL, SWT.CENTER).grab(true, false);
      across.span(wide ? 2 : 1, 1).hint(wide ? 400 : 260, SWT.DEFAULT).applyTo(field.control());
      across.hint(wide ? 400 : 140, SWT.DEFAULT).applyTo(note);
      spacer.setLayoutData(new GridData());
      Layouts.show(spacer, false);
    }

    List<Control> controls() {
      return List.of(label, field.control(), spacer, note);
    }

    void refresh() {
      field.refresh();
      SettingInfo setting = row.setting();
      List<String> problems =
          row.slot().draft().findings().stream()
              .filter(row::shows)
              .map(Finding::message)
              .distinct()
              .toList();
      String text = requireNonNullElse(field.note(), Words.firstSentence(setting.help()));
      text = text.replace("${", "$\u2060{"); // No line may break within a macro.
      if (!problems.isEmpty()) {
        text =
            problems.stream().limit(MOST_PROBLEMS).map(Words::capitalized).collect(joining("\n"));
      }
      if (!note.getText().equals(Words.literal(text))) {
        note.setText(Words.literal(text));
      }
      String style = problems.isEmpty() ? "muted" : "error";
      if (!style.equals(noteStyle)) {
        noteStyle = style;
        Look.styled(note, style);
        Look.styled(label, problems.isEmpty() ? "label" : "error");
      }
      if (field.isWide()) {
        Layouts.show(spacer, !problems.isEmpty());
        Layouts.show(note, !problems.isEmpty());
      }
    }
  }
}
