package io.millrace.studio.canvas;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.Link;
import io.millrace.model.job.Wire;
import io.millrace.studio.diagram.Edge;
import io.millrace.studio.diagram.LinkRules;
import io.millrace.studio.diagram.Node;
import io.millrace.studio.diagram.Spot;
import org.jspecify.annotations.Nullable;

/** Draws a link to the component under the mouse, or to a new one where there is none. */
final class LinkGesture implements Gesture {
  private static final int LEAST_LENGTH = 40;

  private final JobCanvas canvas;
  private final Wire.Type kind;
  private final Link source;
  private final Spot from;

  LinkGesture(JobCanvas canvas, Wire.Type kind, Link source) {
    this.canvas = canvas;
    this.kind = kind;
    this.source = source;
    from =
        (kind.carriesRows() ? Port.ROW : Port.TRIGGER)
            .of(canvas.diagram().spot(source.component()));
  }

  @Override
  public void move(Spot to, int keys) {
    Feedback feedback = canvas.feedback();
    feedback.clearGesture();
    feedback.line = kind.carriesRows() ? Curve.across(from, to) : Curve.along(from, to);
    Edge edge = edgeTo(to);
    if (edge != null) {
      String refusal = LinkRules.refusal(canvas.diagram(), edge);
      feedback.target = edge.target();
      feedback.refused = refusal != null;
      feedback.hint = requireNonNullElse(refusal, edge.caption());
    }
    canvas.redraw();
  }

  @Override
  public void finish(Spot at) {
    Edge edge = edgeTo(at);
    if (edge != null) {
      if (LinkRules.refusal(canvas.diagram(), edge) == null) {
        canvas.designer().link(edge);
      }
    } else if (canvas.scene().nodeAt(at) == null
        && Math.hypot(at.x() - from.x(), at.y() - from.y()) > LEAST_LENGTH) {
      new QuickAdd(
              canvas,
              at,
              type -> !kind.carriesRows() || type.role().hasInput(),
              type -> canvas.designer().addLinked(type, at, kind, source))
          .open("");
    }
  }

  private @Nullable Edge edgeTo(Spot spot) {
    Node target = canvas.scene().nodeAt(spot);
    if (target == null || target.id().equals(source.component())) {
      return null;
    }
    return kind == Wire.Type.ROW
        ? LinkRules.rows(canvas.diagram(), source, target)
        : new Edge(kind, source, target.id());
  }
}
