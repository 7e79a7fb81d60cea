package io.millrace.studio.forms.data;

import io.millrace.model.edit.YamlEdits;
import io.millrace.model.project.Project;
import io.millrace.model.yaml.YamlFile;
import io.millrace.studio.ui.LatestWork;
import io.millrace.studio.ui.Listeners;
import io.millrace.studio.ui.Ui;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The YAML text that a form shows and changes. Forms keep no values of their own: they read them
 * from here through a {@link Slot}, and draw themselves again when told. UI thread only.
 */
public abstract class Draft {
  private static final int CHECK_DELAY_MILLIS = 150;

  private final Listeners listeners = new Listeners();
  private final Listeners flushers = new Listeners();
  private final LatestWork checks = new LatestWork(CHECK_DELAY_MILLIS);
  private final Set<Object> typists = new HashSet<>();
  private List<Finding> findings = List.of();
  private @Nullable String parsedText;
  private Map<String, @Nullable Object> parsed = new LinkedHashMap<>();
  private @Nullable Map<String, @Nullable Object> gathered;
  private final List<Map<String, @Nullable Object>> stages = new ArrayList<>();
  private boolean trying;
  private boolean announcing;

  public abstract Project project();

  public abstract String text();

  /** What expressions and macros may name here. */
  public abstract Scope scope();

  /** The words that the environment variable of a password typed here starts with. */
  protected abstract String owner();

  /** Changes the text as one step of undo, and returns whether that was possible. */
  protected abstract boolean write(UnaryOperator<String> change);

  /** Returns the work, for a worker thread, of finding the problems of a text like this one. */
  protected abstract Function<String, List<Finding>> checker();

  /** Takes care of a password that the text names as an environment variable. */
  protected void keep(String variable, String password) {
    Passwords.put(project(), variable, password);
  }

  /** Whether a password is kept under the name of this variable. */
  public boolean keeps(String variable) {
    return Passwords.has(project(), variable);
  }

  /** Told soon after the text, its problems or its scope have changed. */
  public Listeners listeners() {
    return listeners;
  }

  /** Told to hand over half-typed values. */
  public Listeners flushers() {
    return flushers;
  }

  public List<Finding> findings() {
    return findings;
  }

  /** Records whether a field holds typing that the text lacks. */
  public void setTyping(Object field, boolean typing) {
    if (typing ? typists.add(field) : typists.remove(field)) {
      typingChanged();
    }
  }

  protected boolean isTyping() {
    return !typists.isEmpty();
  }

  protected void typingChanged() {
    if (!isTyping()) {
      check(text(), UnaryOperator.identity());
    }
  }

  /** Makes all that the work changes one edit of the text, and returns whether that took it. */
  public boolean together(Runnable work) {
    if (gathered == null) {
      return write(gather(work));
    }
    work.run();
    return true;
  }

  /** Within {@link #together}: the text is rewritten up to here first, and then for the rest. */
  public void endStage() {
    stages.add(content());
  }

  /** Shows the problems that the work's changes would cause, and makes none of them. */
  public void attempt(Runnable work) {
    trying = true;
    try {
      check(text(), gather(work));
    } finally {
      trying = false;
    }
  }

  /** Whether the changes being made now are only an {@link #attempt}. */
  public boolean isTrying() {
    return trying;
  }

  Map<String, @Nullable Object> content() {
    if (gathered != null) {
      return gathered;
    }
    String text = text();
    if (!text.equals(parsedText)) {
      parsed = Plain.map(YamlFile.parse(Path.of(""), text).root().toData());
      parsedText = text;
    }
    return parsed;
  }

  boolean change(Map<String, @Nullable Object> content) {
    if (gathered != null) {
      gathered = content;
      return true;
    }
    return write(rewriting(List.of(content)));
  }

  protected void check(String text, UnaryOperator<String> change) {
    Function<String, List<Finding>> checker = checker();
    checks.submit(
        () -> {
          try {
            return checker.apply(change.apply(text));
          } catch (IllegalArgumentException refusal) {
            return List.of(new Finding(List.of(), Ui.describe(refusal)));
          }
        },
        this::show);
  }

  protected void show(List<Finding> found) {
    checks.cancel();
    findings = found;
    announce();
  }

  protected void announce() {
    if (!announcing) {
      announcing = true;
      Ui.later(
          () -> {
            announcing = false;
            listeners.fire();
          });
    }
  }

  private UnaryOperator<String> gather(Runnable work) {
    gathered = content();
    try {
      work.run();
      endStage();
      return rewriting(List.copyOf(stages));
    } finally {
      stages.clear();
      gathered = null;
    }
  }

  private static UnaryOperator<String> rewriting(List<Map<String, @Nullable Object>> contents) {
    return text -> {
      String rewritten = text;
      for (Map<String, @Nullable Object> content : contents) {
        rewritten =
            YamlEdits.update(
                rewritten,
                root -> {
                  root.clear();
                  root.putAll(content);
                });
      }
      return rewritten;
    };
  }
}
