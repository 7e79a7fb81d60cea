package io.millrace.review.doc;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.millrace.api.Output;
import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.check.CheckedJob;
import io.millrace.model.job.Job;
import io.millrace.model.job.JobComponent;
import io.millrace.model.job.Wire;
import io.millrace.model.plan.Subjob;
import io.millrace.review.Redactor;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.IntSummaryStatistics;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A job as SVG: its subjobs, links, components and notes. */
final class Picture {
  private static final int ICON = 48;
  private static final int GAP = ICON / 2 + 4;
  private static final int HALF_WIDTH = 76;
  private static final int ABOVE = 40;
  private static final int BELOW = 68;
  private static final int LONGEST_NAME = 22;
  private static final int LINE = 16;
  private static final int LETTER = 7;
  private static final Job.Point NOTE_SIZE = new Job.Point(200, 80);

  /** How a kind of link is drawn. */
  private enum Stroke {
    ROWS("#5b6577", "none"),
    LOOKUP("#2f6fde", "6 4"),
    REJECT("#d23b3b", "none"),
    OK("#1f9254", "2 4"),
    ERROR("#d23b3b", "2 4"),
    LOOP("#a3660a", "2 4");

    private final String colour;
    private final String dashes;

    Stroke(String colour, String dashes) {
      this.colour = colour;
      this.dashes = dashes;
    }
  }

  private final CheckedJob job;
  private final Redactor redactor;
  private final Map<String, Job.Point> places;
  private final Markup shapes = new Markup();
  private final IntSummaryStatistics xs = new IntSummaryStatistics();
  private final IntSummaryStatistics ys = new IntSummaryStatistics();

  private Picture(CheckedJob job) {
    this.job = job;
    redactor = new Redactor(job);
    places = Placement.of(job);
  }

  static Markup of(CheckedJob job) {
    return new Picture(job).draw();
  }

  private Markup draw() {
    job.subjobs().forEach(this::subjob);
    job.job().notes().forEach(this::note);
    for (JobComponent component : job.job().components().values()) {
      component.wires().forEach(wire -> link(wire, component));
    }
    job.job().components().values().forEach(this::component);
    cover(xs.getCount() == 0 ? 0 : xs.getMin(), ys.getCount() == 0 ? 0 : ys.getMin());
    long width = (long) xs.getMax() - xs.getMin() + 2 * LINE;
    long height = (long) ys.getMax() - ys.getMin() + 2 * LINE;
    Markup svg = new Markup();
    svg.add(
        "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' width='%s' height='%s' viewBox='%s %s %s %s' font-family='sans-serif' font-size='12' text-anchor='middle'>",
        width, height, xs.getMin() - LINE, ys.getMin() - LINE, width, height);
    svg.add("<title>%s</title>", job.job().name());
    svg.add(
        "<rect x='%s' y='%s' width='%s' height='%s' fill='#fff'/>",
        xs.getMin() - LINE, ys.getMin() - LINE, width, height);
    for (Stroke stroke : Stroke.values()) {
      svg.add(
          "<marker id='%s' refX='5' refY='3' markerWidth='6' markerHeight='6' orient='auto'><path d='M0 0l6 3-6 3z' fill='%s'/></marker>",
          stroke, stroke.colour);
    }
    return svg.add("%s</svg>", shapes);
  }

  private void cover(int x, int y) {
    xs.accept(x);
    ys.accept(y);
  }

  private Job.Point place(String id) {
    return requireNonNull(places.get(id), id);
  }

  private void subjob(Subjob subjob) {
    IntSummaryStatistics x =
        subjob.steps().stream().mapToInt(id -> place(id).x()).summaryStatistics();
    IntSummaryStatistics y =
        subjob.steps().stream().mapToInt(id -> place(id).y()).summaryStatistics();
    shapes.add(
        "<rect x='%s' y='%s' width='%s' height='%s' rx='12' fill='#f1f4f9'/>",
        x.getMin() - HALF_WIDTH,
        y.getMin() - ABOVE,
        x.getMax() - x.getMin() + 2 * HALF_WIDTH,
        y.getMax() - y.getMin() + ABOVE + BELOW);
  }

  private void note(Job.Note note) {
    Job.Point at = note.at();
    if (at == null) {
      return; // The page lists every note.
    }
    Job.Point size = requireNonNullElse(note.size(), NOTE_SIZE);
    shapes.add(
        "<rect x='%s' y='%s' width='%s' height='%s' rx='4' fill='#fff6cc'/>",
        at.x(), at.y(), size.x(), size.y());
    int letters = Math.max(1, Math.min(500, (size.x() - LINE) / LETTER));
    Matcher lines =
        Pattern.compile("\\S.{0," + (letters - 1) + "}(?=\\s|$)|\\S{" + letters + "}")
            .matcher(redactor.text(note.text()));
    for (int down = LINE + 4; down < size.y() && lines.find(); down += LINE) {
      shapes.add(
          "<text x='%s' y='%s' text-anchor='start'>%s</text>",
          at.x() + LINE / 2, at.y() + down, lines.group());
    }
    cover(at.x(), at.y());
    cover(at.x() + size.x(), at.y() + size.y());
  }

  private void link(Wire wire, JobComponent target) {
    Job.Point from = places.get(wire.source().component());
    Job.Point to = place(target.id());
    if (from == null) {
      return;
    }
    String output = wire.source().output();
    Stroke stroke =
        switch (wire.type()) {
          case ROW -> output.equals(Output.REJECT) ? Stroke.REJECT : Stroke.ROWS;
          case LOOKUP -> Stroke.LOOKUP;
          case AFTER -> Stroke.OK;
          case ON_ERROR -> Stroke.ERROR;
          case FOR_EACH -> Stroke.LOOP;
        };
    String caption =
        switch (wire.type()) {
          case ROW -> output.equals(Output.MAIN) ? "" : output;
          case LOOKUP -> "lookup";
          default -> wire.type().key();
        };
    if (!wire.type().carriesRows() && to.x() < from.x() && to.y() > from.y() + ABOVE + BELOW) {
      around(from, to, stroke, caption);
    } else {
      curve(from, to, stroke, caption);
    }
  }

  /** A trigger that leads down and back runs around its subjob, not through it. */
  private void around(Job.Point from, Job.Point to, Stroke stroke, String caption) {
    int side = from.x() + HALF_WIDTH + LINE / 2;
    int lane = to.y() - ABOVE - LINE;
    line(
        "M"
            + (from.x() + GAP)
            + " "
            + from.y()
            + "H"
            + side
            + "V"
            + lane
            + "H"
            + to.x()
            + "V"
            + (to.y() - GAP),
        stroke);
    caption((side + to.x()) / 2, lane - 4, caption, stroke);
  }

  /** Leaves and enters by an icon's side, so as to keep clear of the names below. */
  private void curve(Job.Point from, Job.Point to, Stroke stroke, String caption) {
    int leaves = to.x() > from.x() + ICON ? 1 : -1;
    int enters = to.x() < from.x() - ICON ? 1 : -1;
    int reach =
        leaves == enters ? HALF_WIDTH + LINE + Math.abs(to.y() - from.y()) / 8 : ICON + LINE;
    int startX = from.x() + leaves * GAP;
    int endX = to.x() + enters * GAP;
    line(
        "M%s %sC%s %s %s %s %s %s"
            .formatted(
                startX,
                from.y(),
                startX + leaves * reach,
                from.y(),
                endX + enters * reach,
                to.y(),
                endX,
                to.y()),
        stroke);
    int middle = (startX + endX) / 2 + (leaves + enters) * reach * 3 / 8;
    caption(middle, (from.y() + to.y()) / 2 - 6, caption, stroke);
  }

  private void line(String path, Stroke stroke) {
    shapes.add(
        "<path d='%s' fill='none' stroke='%s' stroke-width='1.5' stroke-dasharray='%s' marker-end='url(#%s)'/>",
        path, stroke.colour, stroke.dashes, stroke);
  }

  private void caption(int x, int y, String caption, Stroke stroke) {
    if (!caption.isEmpty()) {
      shapes.add(
          "<text x='%s' y='%s' font-size='11' fill='%s' stroke='#fff' stroke-width='3' paint-order='stroke'>%s</text>",
          x, y, stroke.colour, shortened(caption));
      cover(x - LINE, y);
    }
  }

  private void component(JobComponent component) {
    Job.Point at = place(component.id());
    String name = requireNonNullElse(component.label(), component.id());
    shapes.add(
        "<a xlink:href='#c-%s' opacity='%s'>",
        component.id(), job.leftOut().contains(component.id()) ? 0.4 : 1);
    String icon = icon(component.type());
    if (icon == null) {
      shapes.add(
          "<rect x='%s' y='%s' width='48' height='48' rx='12' fill='#8892a4'/>",
          at.x() - ICON / 2, at.y() - ICON / 2);
    } else {
      shapes.add(
          "<image x='%s' y='%s' width='48' height='48' xlink:href='data:image/svg+xml;base64,%s'/>",
          at.x() - ICON / 2, at.y() - ICON / 2, icon);
    }
    shapes.add(
        "<text x='%s' y='%s' font-weight='bold' fill='#1c2330'>%s</text>",
        at.x(), at.y() + ICON / 2 + LINE, shortened(redactor.text(name)));
    shapes.add(
        "<text x='%s' y='%s' font-size='11' fill='#5b6577'>%s</text></a>",
        at.x(), at.y() + ICON / 2 + 2 * LINE, component.typeName());
    cover(at.x() - HALF_WIDTH, at.y() - ABOVE);
    cover(at.x() + HALF_WIDTH, at.y() + BELOW);
  }

  private static String shortened(String name) {
    return name.length() <= LONGEST_NAME ? name : name.substring(0, LONGEST_NAME - 1) + "…";
  }

  /** The icon that a component's bundle has for the studio, in Base64. */
  private static @Nullable String icon(@Nullable ComponentType type) {
    if (type == null) {
      return null;
    }
    String name = "/META-INF/millrace/icons/" + type.name() + ".svg";
    try (InputStream in = type.component().getClass().getResourceAsStream(name)) {
      return in == null ? null : Base64.getEncoder().encodeToString(in.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
