package io.millrace.model.catalogue;

import io.millrace.support.text.Names;
import java.util.ArrayList;
import java.util.List;

/** What a setting holds. */
public sealed interface Shape {
  /**
   * One value that {@code SettingText} reads.
   *
   * @param type String, Boolean, Integer, Long, Double, an enum, Charset, DataType or Secret
   */
  record Lone(Class<?> type) implements Shape {
    /** An enum's constants as a job file spells them; empty for any other type. */
    public List<String> choices() {
      List<String> names = new ArrayList<>();
      if (type.isEnum()) {
        for (Object constant : type.getEnumConstants()) {
          names.add(Names.of((Enum<?>) constant));
        }
      }
      return names;
    }
  }

  /** A schema: inline, or the name of one of the project's. */
  record Columns() implements Shape {}

  /** A Java expression. */
  record Code() implements Shape {}

  /** A list. A job may give a lone item in its place. */
  record ListOf(Shape item) implements Shape {}

  /** A map whose keys the user chooses. */
  record MapOf(Shape value) implements Shape {}

  /** Another settings record. */
  record Nested(RecordType type) implements Shape {}

  /** What the lists and maps of this shape hold in the end. */
  default Shape innermost() {
    if (this instanceof ListOf list) {
      return list.item().innermost();
    }
    return this instanceof MapOf map ? map.value().innermost() : this;
  }
}
