package io.millrace.studio.ui;

import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;

/** The grid layouts that the studio's parts are made of. */
public final class Layouts {
  private Layouts() {}

  /** Makes a composite stack its children without gaps. */
  public static Composite column(Composite composite) {
    GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(composite);
    return composite;
  }

  /** Adds a padded strip of so many controls across a column. */
  public static Composite strip(Composite column, int controls) {
    Composite strip = wide(new Composite(column, SWT.NONE));
    GridLayoutFactory.fillDefaults()
        .numColumns(controls)
        .margins(8, 4)
        .spacing(8, 2)
        .applyTo(strip);
    return strip;
  }

  public static <C extends Control> C filling(C control) {
    GridDataFactory.fillDefaults().grab(true, true).hint(100, 100).applyTo(control);
    return control;
  }

  public static <C extends Control> C wide(C control) {
    GridDataFactory.fillDefaults()
        .align(SWT.FILL, SWT.CENTER)
        .grab(true, false)
        .hint(100, SWT.DEFAULT)
        .applyTo(control);
    return control;
  }

  /** Shows or hides a control that has grid data, and gives its room to the others. */
  public static void show(Control control, boolean shown) {
    ((GridData) control.getLayoutData()).exclude = !shown;
    control.setVisible(shown);
    control.requestLayout();
  }

  /** Adds a dialog's grid of three columns: a label, a field, and perhaps a button. */
  public static Composite fields(Composite parent) {
    Composite fields = new Composite(parent, SWT.NONE);
    GridDataFactory.fillDefaults().grab(true, true).applyTo(fields);
    GridLayoutFactory.fillDefaults().numColumns(3).margins(14, 14).spacing(10, 8).applyTo(fields);
    return fields;
  }

  /** Adds a line to {@link #fields}. */
  public static Text field(Composite fields, String label, String text) {
    label(fields, label);
    Text field = new Text(fields, SWT.BORDER);
    field.setText(text);
    GridDataFactory.fillDefaults().span(2, 1).grab(true, false).applyTo(field);
    return field;
  }

  public static Label label(Composite parent, String text) {
    Label label = new Label(parent, SWT.NONE);
    label.setText(text);
    return label;
  }

  public static Text searchField(Composite strip, String hint) {
    Text field = wide(new Text(strip, SWT.SEARCH | SWT.ICON_SEARCH | SWT.ICON_CANCEL));
    field.setMessage(hint);
    return field;
  }
}
