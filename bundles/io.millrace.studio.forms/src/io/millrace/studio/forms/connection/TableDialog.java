package io.millrace.studio.forms.connection;

import static java.util.Objects.requireNonNull;

import io.millrace.api.ConnectionType;
import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.project.Project;
import io.millrace.studio.forms.data.ProjectFiles;
import io.millrace.studio.forms.data.Slot;
import io.millrace.studio.forms.fields.SheetDialog;
import io.millrace.studio.ui.Layouts;
import io.millrace.support.text.Template;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/** Chooses a table, of a component's connection or of any of the project's. */
public final class TableDialog extends SheetDialog {
  private final List<ConnectionRef> connections = new ArrayList<>();
  private final String wanted;
  private final boolean forColumns;
  private TableBrowser browser;

  /**
   * Starts at the table {@code wanted} of the connection {@code own}.
   *
   * @param forColumns whether the columns are what is wanted, so that any connection will do
   */
  public TableDialog(
      Project project, @Nullable ConnectionRef own, String wanted, boolean forColumns) {
    super(forColumns ? "Retrieve from Table" : "Tables", 820, 540);
    this.wanted = wanted;
    this.forColumns = forColumns;
    if (own != null) {
      connections.add(own);
    }
    for (String name :
        forColumns ? ProjectFiles.names(project, Project.CONNECTIONS) : List.<String>of()) {
      if (own == null || own.keys() != null || !own.name().equals(name)) {
        connections.add(ConnectionRef.named(project, name));
      }
    }
  }

  /** Fills a table setting, and the {@code schemaName} beside it. */
  public static void chooseFor(Slot slot) {
    TableDialog dialog =
        new TableDialog(slot.draft().project(), ConnectionRef.beside(slot), slot.text(), false);
    ComponentType type = slot.draft().scope().type();
    if (dialog.open() == OK && type != null) {
      String schemaName = dialog.table().schemaName();
      slot.draft()
          .together(
              () -> {
                slot.set(Template.escape(dialog.table().name()));
                if (type.settings().setting("schemaName") != null && slot.name().equals("table")) {
                  slot.parent()
                      .setting(type.settings(), "schemaName")
                      .set(schemaName == null ? null : Template.escape(schemaName));
                }
              });
    }
  }

  public ConnectionType.Table table() {
    return requireNonNull(browser.table());
  }

  public Map<String, @Nullable Object> columns() {
    return browser.columns();
  }

  @Override
  protected void fill(Composite column) {
    Composite strip = Layouts.strip(column, 2);
    Layouts.label(strip, "Connection");
    Combo list = Layouts.wide(new Combo(strip, SWT.READ_ONLY));
    connections.forEach(
        one -> list.add(one.keys() == null ? one.name() : "Built-In of " + one.name()));
    list.addListener(
        SWT.Selection, event -> browser.browse(connections.get(list.getSelectionIndex()), wanted));
    list.select(0);
    browser = new TableBrowser(column);
    if (connections.isEmpty()) {
      browser.tell("The project has no connection yet. Add one in the Repository.", "error");
    } else {
      browser.browse(connections.get(0), wanted);
    }
  }

  @Override
  protected void createButtonsForButtonBar(Composite parent) {
    super.createButtonsForButtonBar(parent);
    Button ok = getButton(IDialogConstants.OK_ID);
    ok.setEnabled(false);
    browser
        .listeners()
        .add(() -> ok.setEnabled(forColumns ? !columns().isEmpty() : browser.table() != null));
  }
}
