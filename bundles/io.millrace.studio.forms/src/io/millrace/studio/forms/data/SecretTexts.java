package io.millrace.studio.forms.data;

import io.millrace.model.check.SecretFinder;
import io.millrace.support.text.Template;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns typed passwords into names of environment variables, so that no file gets them. */
public final class SecretTexts {
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{env:(\\w+)}");

  private SecretTexts() {}

  /** Whether a text is one macro, which tells where a password is rather than what. */
  public static boolean isMacro(String text) {
    try {
      List<Template.Part> parts = Template.parse(text).parts();
      return parts.size() == 1 && parts.get(0) instanceof Template.Macro;
    } catch (IllegalArgumentException notMacro) {
      return false;
    }
  }

  /** Whether the slot names a password that is in the secure storage. */
  public static boolean isKept(Slot slot) {
    Matcher variable = VARIABLE.matcher(slot.text());
    return variable.matches() && slot.draft().keeps(variable.group(1));
  }

  /** What to write into the slot for a password. */
  public static String forPassword(Slot slot, String typed) {
    // A parameter's default is named after the parameter.
    String what = slot.name().equals("default") ? slot.parent().name() : slot.name();
    return typed.isEmpty() || isMacro(typed) ? typed : hide(slot, what, slot.text(), typed);
  }

  /** What to write into the slot for a URL, which may hold passwords. */
  public static String forUrl(Slot slot, String typed) {
    return SecretFinder.replacePasswords(typed, password -> hide(slot, "password", "", password));
  }

  private static String hide(Slot slot, String what, String current, String password) {
    Draft draft = slot.draft();
    String stem =
        (draft.owner() + " " + what)
            .replaceAll("(?<=[a-z])(?=[A-Z])", "_")
            .toUpperCase(Locale.ROOT)
            .replaceAll("[^A-Z0-9]+", "_")
            .replaceFirst("^(?=[0-9])", "_");
    Matcher named = VARIABLE.matcher(current);
    String variable = stem;
    // A kept password under another name belongs to what this was copied from, and stays.
    if (named.matches() && (named.group(1).startsWith(stem) || !draft.keeps(named.group(1)))) {
      variable = named.group(1);
    } else {
      for (int number = 2; draft.keeps(variable); number++) {
        variable = stem + "_" + number;
      }
    }
    if (!draft.isTrying()) {
      draft.keep(variable, password);
    }
    return "${env:" + variable + "}";
  }
}
