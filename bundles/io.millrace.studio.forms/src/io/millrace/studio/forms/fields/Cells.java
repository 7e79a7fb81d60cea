package io.millrace.studio.forms.fields;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Secret;
import io.millrace.model.catalogue.RecordType;
import io.millrace.model.catalogue.SettingInfo;
import io.millrace.model.catalogue.Shape;
import io.millrace.model.check.SecretFinder;
import io.millrace.model.project.Project;
import io.millrace.studio.forms.assist.JavaProposer;
import io.millrace.studio.forms.assist.TextProposer;
import io.millrace.studio.forms.data.Draft;
import io.millrace.studio.forms.data.ProjectFiles;
import io.millrace.studio.forms.data.Scope;
import io.millrace.studio.forms.data.SecretTexts;
import io.millrace.studio.forms.data.Slot;
import io.millrace.studio.forms.data.Words;
import io.millrace.studio.forms.grid.Cell;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Makes the cell for a value, by its shape and its setting's editor. */
public final class Cells {
  public static final List<String> TYPES = Stream.of(Kind.values()).map(Kind::toString).toList();

  private static final List<String> ENCODINGS =
      List.of("UTF-8", "ISO-8859-1", "ISO-8859-15", "windows-1252", "UTF-16", "US-ASCII");
  private static final List<String> BOOLEANS = List.of("true", "false");

  private Cells() {}

  public static Cell ofSetting(Slot record, RecordType type, String key) {
    return ofSetting(record.setting(type, key), requireNonNull(type.setting(key), key));
  }

  /** A setting's whole value. Emptying it, or choosing its default, takes it out of the text. */
  public static Cell ofSetting(Slot slot, SettingInfo setting) {
    String initial = requireNonNullElse(setting.defaultValue(), "");
    String value = slot.data() == null ? initial : slot.text();
    Predicate<String> choose =
        text -> slot.set(text.isEmpty() || text.equalsIgnoreCase(initial) ? null : text);
    Cell cell;
    if (setting.shape() instanceof Shape.Lone lone && isChosen(lone)) {
      List<String> choices = new ArrayList<>(lone.type().isEnum() ? lone.choices() : BOOLEANS);
      if (setting.nullable() && initial.isEmpty()) {
        choices.add(0, "");
      }
      cell =
          choices.equals(BOOLEANS) && !initial.isEmpty()
              ? Cell.check(value, choose)
              : Cell.choice(value, choices, choose).captioned(Words::caption);
      return cell.checkedIn(slot.draft()).troubledBy(slot.problems());
    }
    cell = of(slot, setting, setting.shape(), text -> slot.set(text.isEmpty() ? null : text));
    return cell.isSecret() ? cell : cell.hinting("".equals(slot.data()) ? "empty text" : initial);
  }

  /** An item of a setting's list, or the value of an entry of its map. */
  static Cell ofEntry(Slot slot, SettingInfo setting, Shape shape) {
    if (shape instanceof Shape.Lone lone && isChosen(lone)) {
      return Cell.choice(slot.text(), lone.type().isEnum() ? lone.choices() : BOOLEANS, slot::set)
          .captioned(Words::caption)
          .troubledBy(slot.problems());
    }
    return of(slot, setting, shape, slot::set);
  }

  /** A Java expression. */
  public static Cell ofCode(Slot slot, Predicate<String> setter) {
    return Cell.text(slot.text(), setter)
        .asCode()
        .completedBy(new JavaProposer(slot.draft()))
        .checkedIn(slot.draft())
        .troubledBy(slot.problems());
  }

  /** A text that may hold macros. */
  public static Cell ofText(Slot slot, Predicate<String> setter) {
    return Cell.text(slot.text(), setter)
        .completedBy(new TextProposer(slot.draft(), List.of(), false))
        .checkedIn(slot.draft())
        .troubledBy(slot.problems());
  }

  /** A password, of which the text gets only the name of its environment variable. */
  public static Cell ofSecret(Slot slot, Predicate<String> setter) {
    boolean kept = SecretTexts.isKept(slot);
    return Cell.text(
            kept ? "" : slot.text(),
            typed -> (kept && typed.isEmpty()) || setter.test(SecretTexts.forPassword(slot, typed)))
        .asSecret()
        .hinting(kept ? "stored securely, as " + slot.text() : "")
        .clearedBy(slot::remove)
        .completedBy(new TextProposer(slot.draft(), List.of(), false))
        .checkedIn(slot.draft())
        .troubledBy(slot.problems());
  }

  /** Whether a typed setting has usual values. */
  static boolean hasChoices(SettingInfo setting) {
    return EnumSet.of(Editor.COLUMN, Editor.VARIABLE, Editor.LOOKUPS, Editor.JOB, Editor.JAR)
            .contains(setting.editor())
        || (setting.shape() instanceof Shape.Lone lone
            && (lone.type() == Charset.class || lone.type() == DataType.class));
  }

  /** Whether a value of this shape fits into one cell. */
  static boolean isSimple(Shape shape) {
    return shape instanceof Shape.Lone || shape instanceof Shape.Code;
  }

  private static boolean isChosen(Shape.Lone lone) {
    return lone.type().isEnum() || lone.type() == Boolean.class;
  }

  private static Cell of(Slot slot, SettingInfo setting, Shape shape, Predicate<String> setter) {
    if (!(shape instanceof Shape.Lone lone)) {
      return ofCode(slot, setter);
    }
    Editor editor = setting.editor();
    if (lone.type() == Secret.class
        || (editor == Editor.PROPERTIES && SecretFinder.isSecretName(slot.name()))) {
      return ofSecret(slot, setter);
    }
    boolean url = editor == Editor.URL || editor == Editor.PROPERTIES;
    Supplier<List<String>> choices = () -> choices(slot.draft(), editor, lone.type());
    Cell cell =
        ofText(slot, typed -> setter.test(url ? SecretTexts.forUrl(slot, typed) : typed))
            .offering(choices)
            .completedBy(
                before ->
                    new TextProposer(slot.draft(), choices.get(), editor == Editor.SQL)
                        .propose(before));
    return editor == Editor.SQL || editor == Editor.TEXT ? cell.asCode() : cell;
  }

  private static List<String> choices(Draft draft, Editor editor, Class<?> type) {
    Scope scope = draft.scope();
    return switch (editor) {
      case JOB ->
          ProjectFiles.endingIn(draft.project(), Project.JOB_ENDING).stream()
              .map(
                  path -> path.substring(path.lastIndexOf('/') + 1).replace(Project.JOB_ENDING, ""))
              .toList();
      case JAR -> ProjectFiles.endingIn(draft.project(), ".jar");
      case COLUMN -> scope.columns().names();
      case VARIABLE -> List.copyOf(scope.variables().keySet());
      case LOOKUPS -> scope.links();
      default -> type == Charset.class ? ENCODINGS : type == DataType.class ? TYPES : List.of();
    };
  }
}
