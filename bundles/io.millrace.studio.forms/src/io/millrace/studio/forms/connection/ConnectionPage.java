package io.millrace.studio.forms.connection;

import static java.util.Objects.requireNonNullElse;

import io.millrace.model.catalogue.SettingInfo;
import io.millrace.model.project.Project;
import io.millrace.studio.forms.data.ProjectFiles;
import io.millrace.studio.forms.data.Slot;
import io.millrace.studio.forms.data.Words;
import io.millrace.studio.forms.fields.Fields;
import io.millrace.studio.forms.fields.Form;
import io.millrace.studio.forms.fields.Rows;
import io.millrace.studio.forms.fields.SheetDialog;
import io.millrace.studio.ui.Icons;
import io.millrace.studio.ui.Layouts;
import io.millrace.studio.ui.Look;
import io.millrace.studio.ui.Pages;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.wizard.WizardPage;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;
import org.jspecify.annotations.Nullable;

/** The wizard's page of a connection's name, kind and settings, with the Test button. */
final class ConnectionPage extends WizardPage {
  private final Project project;
  private final @Nullable String existing;
  private final ConnectionDraft draft;
  private final List<ConnectionKind> kinds = ConnectionKind.all();

  /** What was entered under each kind, which comes back with that kind. */
  private final Map<ConnectionKind, Map<String, @Nullable Object>> entered = new HashMap<>();

  private final List<Form> forms = new ArrayList<>();
  private ConnectionKind kind;
  private String name;
  private Button test;
  private Label verdict;
  private Inquiry inquiry;

  ConnectionPage(
      Project project,
      @Nullable String existing,
      ConnectionKind kind,
      Map<String, @Nullable Object> keys) {
    super("connection", "Connection", Icons.bannerDescriptor());
    this.project = project;
    this.existing = existing;
    this.kind = kind;
    name = requireNonNullElse(existing, "");
    draft = new ConnectionDraft(project, this::name, keys);
    setDescription(
        "A password goes to the secure storage. The project gets only the name of its environment variable.");
  }

  String name() {
    return name;
  }

  ConnectionDraft draft() {
    return draft;
  }

  @Override
  public void createControl(Composite parent) {
    Composite column = SheetDialog.surface(parent);
    Composite header = Layouts.wide(new Composite(column, SWT.NONE));
    GridLayoutFactory.fillDefaults().numColumns(4).margins(14, 10).spacing(12, 0).applyTo(header);
    GridDataFactory.swtDefaults()
        .hint(Form.LABEL_WIDTH, SWT.DEFAULT)
        .applyTo(Layouts.label(header, "Name"));
    Text nameField = Layouts.wide(new Text(header, SWT.BORDER));
    nameField.setText(name);
    if (existing != null) {
      Look.styled(nameField, "muted").setEnabled(false);
    }
    nameField.addModifyListener(
        event -> {
          name = nameField.getText().strip();
          validate();
        });
    Layouts.label(header, "Kind");
    Combo kindList = Layouts.wide(new Combo(header, SWT.READ_ONLY));
    kinds.forEach(one -> kindList.add(one.title()));
    kindList.select(kinds.indexOf(kind));
    kindList.addListener(SWT.Selection, event -> choose(kinds.get(kindList.getSelectionIndex())));
    Composite tabs = new Composite(Layouts.strip(column, 1), SWT.NONE);
    Look.rule(column);
    Pages pages = new Pages(tabs, column);
    pages.add("Basic settings", form(pages, Rows.Level.BASIC));
    pages.add("Advanced settings", form(pages, Rows.Level.ADVANCED));
    pages.listeners().add(() -> forms.forEach(Form::refresh));
    Composite footer = Layouts.strip(column, 2);
    test = Fields.button(footer, "Test Connection", this::test);
    verdict = Layouts.wide(new Label(footer, SWT.WRAP));
    inquiry = new Inquiry(column);
    setControl(column.getParent());
    draft.listeners().add(column, this::validate);
    validate();
    nameField.setFocus();
  }

  /** If not, it names the first that is missing. */
  boolean hasRequiredSettings() {
    Optional<SettingInfo> missing =
        kind.type().settings().stream()
            .filter(setting -> setting.required() && draft.keys().get(setting.key()) == null)
            .findFirst();
    missing.ifPresent(setting -> tell(setting.label() + " needs a value.", "error"));
    return missing.isEmpty();
  }

  @Override
  public boolean canFlipToNextPage() {
    return kind.browsable() && super.canFlipToNextPage();
  }

  private Control form(Pages pages, Rows.Level level) {
    Form form = new Form(pages.stack(), draft, () -> Rows.of(Slot.root(draft), kind.type(), level));
    form.refresh();
    forms.add(form);
    return form.control();
  }

  private void choose(ConnectionKind chosen) {
    draft.flushers().fire();
    entered.put(kind, draft.keys());
    kind = chosen;
    Slot.root(draft).set(entered.getOrDefault(chosen, Map.of()));
    forms.forEach(Form::refresh);
  }

  private void validate() {
    String refusal =
        existing != null ? null : ProjectFiles.refusal(project, Project.CONNECTIONS, name);
    setErrorMessage(name.isEmpty() ? null : refusal);
    setPageComplete(refusal == null);
    test.setEnabled(kind.browsable());
  }

  private void test() {
    draft.flushers().fire();
    if (!hasRequiredSettings()) {
      return;
    }
    tell("Connecting…", "muted");
    inquiry.ask(
        draft.ref()::test,
        server -> tell("Connected to " + server, "success"),
        failure -> tell(failure, "error"));
  }

  private void tell(String message, String style) {
    Look.styled(verdict, style).setText(Words.literal(message));
    verdict.requestLayout();
  }
}
