package io.millrace.studio.forms.fields;

import io.millrace.api.settings.Editor;
import io.millrace.model.catalogue.SettingInfo;
import io.millrace.model.catalogue.Shape;
import io.millrace.studio.forms.data.Finding;
import io.millrace.studio.forms.data.Slot;
import java.util.List;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/**
 * One line of a form.
 *
 * @param depth how many records it lies within
 */
public record Row(Slot slot, SettingInfo setting, int depth, Row.Maker maker) {
  /** Makes the widgets of a line. */
  public interface Maker {
    Field make(Composite parent, Row row);
  }

  /** A line with the field that the setting's shape and editor call for. */
  public static Row of(Slot slot, SettingInfo setting, int depth) {
    return new Row(slot, setting, depth, Fields::create);
  }

  /** Declares a key that no settings record has. */
  public static SettingInfo setting(
      String key, String label, String help, Shape shape, Editor editor, @Nullable String initial) {
    return new SettingInfo(
        key,
        label,
        help,
        shape,
        initial,
        initial == null,
        false,
        editor,
        "",
        0,
        Long.MAX_VALUE,
        false);
  }

  /** Whether the line shows a problem. A record's line leaves those within it to its own lines. */
  public boolean shows(Finding finding) {
    return setting.shape() instanceof Shape.Nested
        ? finding.path().equals(slot.path())
        : slot.has(finding);
  }

  /** Tells the lines of a form apart, from one refresh to the next. */
  Object identity() {
    return List.of(slot.path(), setting);
  }
}
