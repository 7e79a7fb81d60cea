package io.millrace.studio.forms.view;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.check.CheckedJob;
import io.millrace.model.job.JobComponent;
import io.millrace.studio.OpenJob;
import io.millrace.studio.forms.data.Finding;
import io.millrace.studio.forms.data.JobDraft;
import io.millrace.studio.forms.data.Words;
import io.millrace.studio.forms.fields.Form;
import io.millrace.studio.forms.fields.Row;
import io.millrace.studio.ui.Icons;
import io.millrace.studio.ui.Layouts;
import io.millrace.studio.ui.Look;
import io.millrace.studio.ui.Pages;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.jspecify.annotations.Nullable;

/** The heading and the pages of forms for one component, or for the job. */
final class SettingsPanel {
  private static final int ICON = 22;

  private final JobDraft draft;
  private final @Nullable ComponentType type;
  private final Composite column;
  private final Label title;
  private final Label banner;
  private final Pages pages;
  private final Map<String, Page> byTitle = new LinkedHashMap<>();

  private record Page(Form form, Supplier<List<Row>> rows) {}

  SettingsPanel(Composite parent, JobDraft draft, String firstPage) {
    this.draft = draft;
    type = draft.scope().type();
    column = Layouts.column(Layouts.filling(new Composite(parent, SWT.NONE)));
    Composite header = Layouts.strip(column, 4);
    JobComponent component = draft.scope().component();
    new Label(header, SWT.NONE)
        .setImage(
            component == null
                ? Icons.image("job", ICON)
                : Icons.component(component.typeName(), ICON));
    title = new Label(header, SWT.NONE);
    title.setFont(Look.font(1, SWT.BOLD));
    Label summary = Layouts.wide(Look.styled(new Label(header, SWT.NONE), "muted"));
    summary.setText(component == null ? "Job" : Words.literal(component.typeName()));
    summary.setToolTipText(type == null ? null : Words.literal(type.help()));
    Composite tabs = new Composite(header, SWT.NONE);
    Look.rule(column);
    banner = Layouts.wide(Look.styled(new Label(Layouts.strip(column, 1), SWT.WRAP), "error"));
    ((GridData) banner.getLayoutData()).horizontalIndent = 6;
    pages = new Pages(tabs, column);
    (component == null ? JobPages.of(draft) : ComponentPages.of(draft, type)).forEach(this::add);
    if (byTitle.containsKey(firstPage)) {
      pages.show(requireNonNull(byTitle.get(firstPage)).form().control());
    }
    pages.listeners().add(this::refreshShown);
    draft.listeners().add(column, this::refresh);
    column.addDisposeListener(event -> draft.close());
    refresh();
    refreshShown();
  }

  boolean shows(OpenJob job) {
    return job.equals(draft.job())
        && Objects.equals(job.selected(), draft.id())
        && (job.diagram().unreadable() != null || Objects.equals(type, draft.scope().type()));
  }

  /** The title of the page in front. */
  String page() {
    return byTitle.keySet().stream()
        .filter(name -> requireNonNull(byTitle.get(name)).form().control().equals(pages.shown()))
        .findFirst()
        .orElseThrow();
  }

  /** Leaves the focus outside the fields, so that a stray key changes nothing. */
  boolean setFocus() {
    return pages.shown().forceFocus();
  }

  void close() {
    draft.flushers().fire();
    column.dispose();
  }

  private void add(String name, Supplier<List<Row>> rows) {
    Form form = new Form(pages.stack(), draft, rows);
    form.control().setVisible(byTitle.isEmpty());
    byTitle.put(name, new Page(form, rows));
    pages.add(name, form.control());
  }

  private void refreshShown() {
    requireNonNull(byTitle.get(page())).form().refresh();
    refresh();
  }

  private void refresh() {
    CheckedJob checked = requireNonNull(draft.job().checked());
    title.setText(Words.literal(requireNonNullElse(draft.id(), checked.job().name())));
    title.requestLayout();
    String unreadable = draft.job().diagram().unreadable();
    pages.stack().setEnabled(unreadable == null);
    List<String> messages =
        unreadable == null ? unseen() : List.of("Correct the Source first: " + unreadable);
    banner.setText(Words.literal(messages.stream().limit(3).collect(joining("\n"))));
    Layouts.show(banner.getParent(), !messages.isEmpty());
  }

  /** The problems that no field of the page in front shows, with the page that does, if any. */
  private List<String> unseen() {
    List<String> messages = new ArrayList<>();
    Map<String, List<Row>> rows = new LinkedHashMap<>();
    byTitle.forEach((name, page) -> rows.put(name, page.rows().get()));
    for (Finding finding : draft.findings()) {
      Map<String, Row> places = new LinkedHashMap<>();
      rows.forEach(
          (name, ofPage) ->
              ofPage.stream()
                  .filter(row -> row.shows(finding))
                  .forEach(row -> places.put(name, row)));
      if (!places.containsKey(page())) {
        String place =
            places.entrySet().stream()
                .map(found -> found.getKey() + " › " + found.getValue().setting().label() + ": ")
                .findFirst()
                .orElse("");
        messages.add(place + Words.capitalized(finding.message()));
      }
    }
    return messages;
  }
}
