package io.millrace.studio.forms.grid;

import io.millrace.studio.forms.assist.Proposal;
import io.millrace.studio.forms.assist.Proposer;
import io.millrace.studio.forms.data.Draft;
import io.millrace.studio.forms.data.SecretTexts;
import io.millrace.support.text.Names;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One value as it stands now, and how to change it. Tables and single fields both show these. */
public final class Cell {
  /** How a value is changed. */
  public enum Mode {
    READ_ONLY,
    TEXT,
    /** {@code true} or {@code false}, as a check box. */
    CHECK,
    /** One of {@link #choices}. */
    CHOICE,
    /** In a dialog of its own. */
    DIALOG
  }

  private final Mode mode;
  private final String text;
  private final Predicate<String> setter;
  private Runnable clearer;
  private String hint = "";
  private List<String> problems = List.of();
  private Supplier<List<String>> choices = List::of;
  private UnaryOperator<String> captions = UnaryOperator.identity();
  private @Nullable Proposer proposer;
  private @Nullable Draft draft;
  private boolean code;
  private boolean secret;
  private boolean muted;

  private Cell(Mode mode, String text, Predicate<String> setter) {
    this.mode = mode;
    this.text = text;
    this.setter = setter;
    clearer = () -> set("");
  }

  public static Cell readOnly(String text) {
    return new Cell(Mode.READ_ONLY, text, typed -> true);
  }

  /** {@code setter} returns whether it took the text; if not, the typing stays in its field. */
  public static Cell text(String text, Predicate<String> setter) {
    return new Cell(Mode.TEXT, text, setter);
  }

  public static Cell check(String text, Predicate<String> setter) {
    return new Cell(Mode.CHECK, text, setter);
  }

  public static Cell choice(String text, List<String> choices, Predicate<String> setter) {
    return new Cell(Mode.CHOICE, text, setter).offering(() -> choices);
  }

  public static Cell dialog(String summary, Runnable open) {
    return new Cell(
        Mode.DIALOG,
        summary,
        typed -> {
          open.run();
          return true;
        });
  }

  /** What is shown faintly while the text is empty. */
  public Cell hinting(String faint) {
    hint = faint;
    return this;
  }

  public Cell troubledBy(List<String> messages) {
    problems = messages;
    return this;
  }

  public Cell offering(Supplier<List<String>> usual) {
    choices = usual;
    return this;
  }

  public Cell captioned(UnaryOperator<String> captionOfChoice) {
    captions = captionOfChoice;
    return this;
  }

  public Cell completedBy(Proposer completer) {
    proposer = completer;
    return this;
  }

  /** Has what is typed checked before it is entered. */
  public Cell checkedIn(Draft owner) {
    draft = owner;
    return this;
  }

  /** What the Delete key does, where that is not to enter an empty text. */
  public Cell clearedBy(Runnable clear) {
    clearer = clear;
    return this;
  }

  public Cell asCode() {
    code = true;
    return this;
  }

  public Cell asSecret() {
    secret = true;
    return this;
  }

  public Cell asMuted() {
    muted = true;
    return this;
  }

  /** The same cell, whose changes go through {@code around}, which gets the plain setter. */
  public Cell through(BiPredicate<String, Predicate<String>> around) {
    Cell copy = new Cell(mode, text, typed -> around.test(typed, setter));
    copy.hint = hint;
    copy.problems = problems;
    copy.choices = choices;
    copy.captions = captions;
    copy.proposer = proposer;
    copy.draft = draft;
    copy.code = code;
    copy.secret = secret;
    copy.muted = muted;
    return copy;
  }

  public Mode mode() {
    return mode;
  }

  public String text() {
    return text;
  }

  /** The text as a table shows and copies it. */
  public String shown() {
    if (secret && !text.isEmpty() && !SecretTexts.isMacro(text)) {
      return "••••••••";
    }
    return mode == Mode.CHOICE ? caption(text) : text;
  }

  public String caption(String choice) {
    return captions.apply(choice);
  }

  public String hint() {
    return hint;
  }

  public List<String> problems() {
    return problems;
  }

  public List<String> choices() {
    return choices.get();
  }

  public Proposer proposer() {
    return proposer != null
        ? proposer
        : before ->
            Proposer.Offer.matching(
                before, 0, choices().stream().map(choice -> Proposal.of(choice, "")).toList());
  }

  public @Nullable Draft draft() {
    return draft;
  }

  public boolean isCode() {
    return code;
  }

  public boolean isSecret() {
    return secret;
  }

  public boolean isMuted() {
    return muted;
  }

  public boolean isChecked() {
    return text.equalsIgnoreCase("true");
  }

  /** Whether text can be typed or pasted into it. */
  public boolean takesText() {
    return mode != Mode.READ_ONLY && mode != Mode.DIALOG;
  }

  /** Enters a text. The start of a choice is enough. */
  public boolean set(String typed) {
    if (mode != Mode.CHOICE || typed.isEmpty() || choices().contains(typed)) {
      return setter.test(typed);
    }
    String folded = Names.fold(typed);
    List<Predicate<String>> tests = List.of(folded::equals, choice -> choice.startsWith(folded));
    for (Predicate<String> test : tests) {
      for (String choice : choices()) {
        if (test.test(Names.fold(choice))) {
          return setter.test(choice);
        }
      }
    }
    return setter.test(typed);
  }

  public void clear() {
    if (takesText()) {
      clearer.run();
    }
  }
}
