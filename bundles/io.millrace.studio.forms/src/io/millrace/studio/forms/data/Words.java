package io.millrace.studio.forms.data;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Locale;

/** The wording that the forms share. */
public final class Words {
  private Words() {}

  /** Such as "1 column" or "1,000 columns". */
  public static String count(int number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }

  /** A choice of a job file as words: {@code dropAndCreate} is "Drop and create". */
  public static String caption(String choice) {
    if (!choice.matches("[a-z][A-Za-z0-9]*")) {
      return choice;
    }
    return capitalized(choice.replaceAll("(?=[A-Z])", " ").toLowerCase(Locale.ROOT));
  }

  public static String capitalized(String text) {
    return text.isEmpty() ? text : Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }

  public static String firstSentence(String text) {
    int stop = text.indexOf(". ");
    return stop < 0 ? text : text.substring(0, stop + 1);
  }

  /** A few of the names, and how many more there are. */
  public static String some(Collection<String> names, int most) {
    String first = names.stream().limit(most).collect(joining(", "));
    return names.size() > most ? first + " and " + (names.size() - most) + " more" : first;
  }

  /** A text for a label, in which a lone ampersand would mark a mnemonic. */
  public static String literal(String text) {
    return text.replace("&", "&&");
  }
}
