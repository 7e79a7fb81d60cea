package io.millrace.studio.forms.assist;

import org.jspecify.annotations.Nullable;

/**
 * One thing that Ctrl+Space offers.
 *
 * @param text what it puts in place of the word before the caret
 * @param label how the list shows it, if that says more
 * @param detail a type, or a word for its kind
 * @param caretBack how far before the text's end the caret then stands
 */
public record Proposal(
    String text, String label, String detail, @Nullable String help, int caretBack) {
  public static Proposal of(String text, String detail) {
    return new Proposal(text, text, detail, null, 0);
  }
}
