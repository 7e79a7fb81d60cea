package io.millrace.model.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.model.Position;
import io.millrace.model.catalogue.SettingInfo;
import io.millrace.model.catalogue.Shape;
import io.millrace.model.plan.Value;
import io.millrace.support.text.SettingText;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Harmless values that let a component be planned although a setting is wrong or unknown. */
public final class StandIns {
  private StandIns() {}

  static Value of(Shape shape, SettingInfo setting) {
    if (shape instanceof Shape.Lone lone) {
      return new Value.Literal(lone.type(), lone(lone.type(), setting));
    }
    if (shape instanceof Shape.Nested nested) {
      Map<String, Value> fields = new LinkedHashMap<>();
      for (SettingInfo field : nested.type().settings()) {
        fields.put(field.key(), field.nullable() ? new Value.Null() : of(field.shape(), field));
      }
      return new Value.Fields(nested.type().javaType(), fields);
    }
    if (shape instanceof Shape.Code) {
      return new Value.Code("", offset -> Position.startOf(Path.of("")), null, Map.of());
    }
    if (shape instanceof Shape.Columns) {
      return new Value.Columns(Schema.EMPTY);
    }
    return shape instanceof Shape.ListOf ? new Value.Items(List.of()) : new Value.Entries(Map.of());
  }

  /** The setting's default where that is a plain one, since it is sure to be valid. */
  public static Object lone(Class<?> type, SettingInfo setting) {
    String text = setting.defaultValue();
    if (text != null && !setting.isCollection() && !text.contains("${")) {
      return SettingText.parse(type, text);
    }
    if (type.isEnum()) {
      return type.getEnumConstants()[0];
    }
    if (Number.class.isAssignableFrom(type)) {
      long one = Math.max(setting.min(), Math.min(1, setting.max()));
      return SettingText.parse(type, Long.toString(one));
    }
    if (type == Boolean.class) {
      return false;
    }
    if (type == Charset.class) {
      return UTF_8;
    }
    return type == DataType.class ? DataType.OBJECT : SettingText.parse(type, "x");
  }
}
