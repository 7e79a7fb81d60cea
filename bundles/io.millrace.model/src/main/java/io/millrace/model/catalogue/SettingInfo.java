package io.millrace.model.catalogue;

import io.millrace.api.settings.Editor;
import io.millrace.support.text.Names;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One key of a settings record; see {@link Setting}.
 *
 * @param defaultValue as a job file would spell it
 * @param nullable whether the component takes null for it
 * @param shorthand whether a lone value in place of the record fills it
 */
public record SettingInfo(
    String key,
    String label,
    String help,
    Shape shape,
    @Nullable String defaultValue,
    boolean nullable,
    boolean advanced,
    Editor editor,
    String shownWhen,
    long min,
    long max,
    boolean shorthand) {

  public boolean isCollection() {
    return shape instanceof Shape.ListOf || shape instanceof Shape.MapOf;
  }

  /** Whether a job must give it. */
  public boolean required() {
    return defaultValue == null && !nullable && (!isCollection() || min > 0);
  }

  /** The sibling that decides whether a form shows it, if one does. */
  public @Nullable String shownBy() {
    int equals = shownWhen.indexOf('=');
    return shownWhen.isEmpty() ? null : equals < 0 ? shownWhen : shownWhen.substring(0, equals);
  }

  /** The values of {@link #shownBy} for which it is shown; empty for any but false. */
  public List<String> shownFor() {
    int equals = shownWhen.indexOf('=');
    return equals < 0 ? List.of() : List.of(shownWhen.substring(equals + 1).split("\\|", -1));
  }

  /**
   * Whether a form shows it.
   *
   * @param sibling the text of {@link #shownBy}, or its default; null if it has neither
   */
  public boolean isShown(@Nullable String sibling) {
    if (shownWhen.isEmpty()) {
      return true;
    }
    if (sibling == null) {
      return false;
    }
    if (shownFor().isEmpty()) {
      return !sibling.equalsIgnoreCase("false");
    }
    return sibling.contains("${")
        || shownFor().stream().anyMatch(value -> Names.fold(value).equals(Names.fold(sibling)));
  }
}
