package io.millrace.studio.ui;

import static java.util.Objects.requireNonNullElse;

import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.DirectoryDialog;
import org.eclipse.swt.widgets.Text;

/** A label, a field and a Browse button, in a grid of three columns. */
public final class FolderField {
  private final Text field;

  public FolderField(Composite fields, String label, String initial) {
    Layouts.label(fields, label);
    field = Layouts.wide(new Text(fields, SWT.BORDER));
    field.setText(initial);
    Button browse = new Button(fields, SWT.PUSH);
    browse.setText("Browse…");
    browse.addListener(
        SWT.Selection,
        event -> {
          DirectoryDialog dialog = new DirectoryDialog(fields.getShell());
          dialog.setFilterPath(text());
          field.setText(requireNonNullElse(dialog.open(), text()));
        });
  }

  public String text() {
    return field.getText().strip();
  }

  public Text control() {
    return field;
  }
}
