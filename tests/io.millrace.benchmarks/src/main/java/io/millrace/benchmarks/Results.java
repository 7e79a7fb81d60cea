package io.millrace.benchmarks;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Times contenders, and prints a Markdown table with a column for each launcher. */
final class Results {
  /** How long millrace-job takes, after a jar's first run, to store its classes. */
  private static final int STORING_MILLIS = 2500;

  private final Map<String, Launcher> launchers;
  private final @Nullable StudioWindow studio;
  private final int runs;

  /** {@code launchers} are by their columns' headings; {@code studio} is among them, or null. */
  Results(Map<String, Launcher> launchers, @Nullable StudioWindow studio, int runs) {
    this.launchers = launchers;
    this.studio = studio;
    this.runs = runs;
    List<String> headings = new ArrayList<>(List.of("Workload"));
    headings.addAll(launchers.keySet());
    if (studio != null) {
      headings.add("Studio's CPU");
    }
    headings.addAll(List.of("Peer", "Peer's time", "Peer / Millrace"));
    print(headings);
    print(headings.stream().map(name -> name.matches("Workload|Peer") ? "---" : "--:").toList());
  }

  /** Times all sides in turns, so that a busy machine slows them alike, and prints the medians. */
  void compare(String workload, Contender ours, Contender peer) throws Exception {
    List<Contender> sides = new ArrayList<>(List.of(peer));
    if (ours.timed() instanceof Job job) {
      for (Launcher launcher : launchers.values()) {
        Contender side = ours.timing(job.via(launcher));
        sides.add(side);
        if (launcher.learns() && !job.edited()) {
          side.seconds();
          Thread.sleep(STORING_MILLIS);
        }
      }
    } else {
      sides.add(ours);
    }
    double[][] times = new double[sides.size()][runs];
    double[] studioCpu = new double[runs];
    for (int run = 0; run < runs; run++) {
      for (int side = 0; side < sides.size(); side++) {
        times[side][run] = sides.get(side).seconds();
        if (studio != null) {
          studioCpu[run] = studio.cpuSeconds();
          studio.suspend();
        }
        if (run == runs - 1) {
          sides.get(side).check().run();
        }
      }
    }
    double peerTime = median(times[0]);
    List<Double> ourTimes = Stream.of(times).skip(1).map(Results::median).toList();
    List<String> cells = new ArrayList<>(List.of(workload));
    ourTimes.forEach(time -> cells.add(figure(time) + " s"));
    cells.addAll(Collections.nCopies(launchers.size() - ourTimes.size(), ""));
    if (studio != null) {
      cells.add(ours.timed() instanceof Job ? figure(median(studioCpu)) + " s" : "");
    }
    cells.addAll(List.of(peer.name(), figure(peerTime) + " s"));
    cells.add(ourTimes.stream().map(time -> figure(peerTime / time)).collect(joining(", ")));
    print(cells);
  }

  private static double median(double[] times) {
    Arrays.sort(times);
    return (times[(times.length - 1) / 2] + times[times.length / 2]) / 2;
  }

  private static String figure(double value) {
    return String.format(Locale.ROOT, "%.2f", value);
  }

  private static void print(List<String> cells) {
    System.out.println("| " + String.join(" | ", cells) + " |");
  }
}
