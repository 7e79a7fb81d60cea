package io.millrace.studio.diagram;

/** A note on the canvas. */
public record Note(String text, Spot at, int width, int height) {
  public static final int WIDTH = 200;
  public static final int HEIGHT = 72;

  public Note withText(String newText) {
    return new Note(newText, at, width, height);
  }

  public Note movedBy(int dx, int dy) {
    return new Note(text, at.plus(dx, dy), width, height);
  }
}
