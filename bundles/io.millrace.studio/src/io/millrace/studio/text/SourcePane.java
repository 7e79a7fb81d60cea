package io.millrace.studio.text;

import io.millrace.model.Problem;
import io.millrace.studio.ui.Look;
import io.millrace.studio.ui.Shade;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.DefaultIndentLineAutoEditStrategy;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IFindReplaceTarget;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.source.CompositeRuler;
import org.eclipse.jface.text.source.LineNumberRulerColumn;
import org.eclipse.jface.text.source.SourceViewer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.events.PaintEvent;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;

/** Text with colours and line numbers, and with each problem written at the end of its line. */
public final class SourcePane {
  private static final int MESSAGE_GAP = 24;

  private final SourceViewer viewer;
  private final StyledText text;
  private Map<Integer, String> problemsByLine = Map.of();

  public SourcePane(Composite parent, IDocument document, Syntax syntax) {
    CompositeRuler ruler = new CompositeRuler();

    LineNumberRulerColumn numbers =
        new LineNumberRulerColumn() {
          @Override
          protected int computeNumberOfDigits() {
            // One more than needed, as a margin.
            return super.computeNumberOfDigits() + 1;
          }
        };
    ruler.addDecorator(0, numbers);
    viewer = new SourceViewer(parent, ruler, SWT.H_SCROLL | SWT.V_SCROLL);
    viewer.setDocument(document);
    viewer.prependAutoEditStrategy(
        new DefaultIndentLineAutoEditStrategy(), IDocument.DEFAULT_CONTENT_TYPE);
    viewer.prependAutoEditStrategy(
        (edited, command) -> command.text = "\t".equals(command.text) ? "  " : command.text,
        IDocument.DEFAULT_CONTENT_TYPE);
    viewer.activatePlugins();
    ruler.setFont(Look.monospace());

    text = viewer.getTextWidget();
    text.setFont(Look.monospace());
    text.setLeftMargin(10);
    text.setAlwaysShowScrollBars(false);
    text.addLineStyleListener(
        line ->
            line.styles = syntax.styles(line.lineText, line.lineOffset).toArray(StyleRange[]::new));
    text.addLineBackgroundListener(
        line -> {
          if (problemsByLine.containsKey(text.getLineAtOffset(line.lineOffset))) {
            line.lineBackground = Shade.ERROR_SOFT.color();
          }
        });
    text.addPaintListener(this::paintProblems);
    text.addListener(
        SWT.MouseHover,
        event -> text.setToolTipText(problemsByLine.get(text.getLineIndex(event.y))));
    Look.follow(
        text,
        () -> {
          numbers.setBackground(Shade.SURFACE.color());
          numbers.setForeground(Shade.LINE.color());
          numbers.redraw();
          text.redraw();
        });
  }

  public Control control() {
    return viewer.getControl();
  }

  public StyledText widget() {
    return text;
  }

  public IFindReplaceTarget findTarget() {
    return viewer.getFindReplaceTarget();
  }

  public void setEditable(boolean editable) {
    viewer.setEditable(editable);
  }

  public void show(List<Problem> problems) {
    Map<Integer, String> byLine = new HashMap<>();
    problems.forEach(
        problem -> byLine.putIfAbsent(problem.position().line() - 1, problem.message()));
    problemsByLine = byLine;
    text.redraw();
  }

  /** Puts the caret at a line and a column, both counted from 1. */
  public void reveal(int line, int column) {
    IDocument document = viewer.getDocument();
    try {
      IRegion found = document.getLineInformation(Math.min(line, document.getNumberOfLines()) - 1);
      String content = document.get(found.getOffset(), found.getLength());
      int before = Math.min(column - 1, content.codePointCount(0, content.length()));
      int offset = found.getOffset() + content.offsetByCodePoints(0, before);
      viewer.setSelectedRange(offset, 0);
      viewer.revealRange(offset, 0);
    } catch (BadLocationException e) {
      throw new IllegalStateException(e);
    }
  }

  private void paintProblems(PaintEvent event) {
    event.gc.setForeground(Shade.ERROR.color());
    event.gc.setFont(Look.font(-1, SWT.NORMAL));
    int last = text.getLineIndex(event.y + event.height);
    for (int line = text.getLineIndex(event.y); line <= last; line++) {
      String message = problemsByLine.get(line);
      if (message != null) {
        Point end =
            text.getLocationAtOffset(text.getOffsetAtLine(line) + text.getLine(line).length());
        int inset = (text.getLineHeight() - event.gc.getFontMetrics().getHeight()) / 2;
        event.gc.drawString(message, end.x + MESSAGE_GAP, end.y + inset, true);
      }
    }
  }
}
