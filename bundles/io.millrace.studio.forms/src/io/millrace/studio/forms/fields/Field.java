package io.millrace.studio.forms.fields;

import org.eclipse.swt.widgets.Control;
import org.jspecify.annotations.Nullable;

/** The widgets that show and change one setting. */
public interface Field {
  Control control();

  /** Shows the value as the draft has it now. */
  void refresh();

  /** Whether it takes the form's whole width. */
  default boolean isWide() {
    return false;
  }

  /** What stands beside it in place of the setting's help. */
  default @Nullable String note() {
    return null;
  }

  /** A field that is one control. */
  static Field of(Control control, Runnable refresh) {
    return new Field() {
      @Override
      public Control control() {
        return control;
      }

      @Override
      public void refresh() {
        refresh.run();
      }
    };
  }
}
