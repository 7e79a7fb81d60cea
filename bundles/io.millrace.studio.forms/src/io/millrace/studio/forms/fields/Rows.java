package io.millrace.studio.forms.fields;

import io.millrace.model.catalogue.RecordType;
import io.millrace.model.catalogue.SettingInfo;
import io.millrace.model.catalogue.Shape;
import io.millrace.studio.forms.data.Plain;
import io.millrace.studio.forms.data.Slot;
import java.util.ArrayList;
import java.util.List;

/** Derives the lines of a form from a settings record and the values that it has now. */
public final class Rows {
  /** Which settings a form shows. */
  public enum Level {
    BASIC,
    ADVANCED,
    ALL
  }

  private final List<Row> rows = new ArrayList<>();

  private Rows() {}

  public static List<Row> of(Slot record, RecordType type, Level level) {
    Rows found = new Rows();
    found.add(record, type, level, 0);
    return found.rows;
  }

  private void add(Slot record, RecordType type, Level level, int depth) {
    for (SettingInfo setting : type.settings()) {
      Slot slot = record.setting(type, setting.key());
      if (!isShown(record, type, setting) && slot.problems().isEmpty()) {
        continue;
      }
      boolean wanted = level == Level.ALL || setting.advanced() == (level == Level.ADVANCED);
      if (wanted) {
        rows.add(Row.of(slot, setting, depth));
      }
      if (setting.shape() instanceof Shape.Nested nested
          && isInline(slot, setting, nested.type())) {
        if (wanted) {
          add(slot, nested.type(), level == Level.BASIC ? level : Level.ALL, depth + 1);
        } else if (level == Level.ADVANCED) {
          addAdvancedOf(slot, setting, nested.type(), depth);
        }
      }
    }
  }

  private void addAdvancedOf(Slot slot, SettingInfo setting, RecordType type, int depth) {
    int heading = rows.size();
    add(slot, type, Level.ADVANCED, depth + 1);
    if (rows.size() > heading) {
      rows.add(heading, new Row(slot, setting, depth, Fields::heading));
    }
  }

  private static boolean isInline(Slot slot, SettingInfo setting, RecordType type) {
    Object data = slot.data();
    if (data == null) {
      return !setting.nullable();
    }
    return type.repository() == null || !(data instanceof String);
  }

  private static boolean isShown(Slot record, RecordType type, SettingInfo setting) {
    String key = setting.shownBy();
    SettingInfo sibling = key == null ? null : type.setting(key);
    if (sibling == null) {
      return true;
    }
    Object value = record.setting(type, sibling.key()).data();
    return isShown(record, type, sibling)
        && setting.isShown(Plain.isEmpty(value) ? sibling.defaultValue() : Plain.text(value));
  }
}
