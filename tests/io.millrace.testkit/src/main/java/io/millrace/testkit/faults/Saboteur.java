package io.millrace.testkit.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.servers.Relay;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.junit.jupiter.api.Assertions;

/**
 * Makes a run meet a fault at a random moment. Two in three lie close to the commit. Where a relay
 * can count the bytes of a conversation, a moment is a byte. Elsewhere it is a delay, or a change
 * in the target's folder.
 */
final class Saboteur {
  private static final int HANG_SECONDS = 200;
  private static final long LONGEST_STATEMENT_NANOS = 3_000_000;

  private final Project project;
  private final Place place;
  private final Random random;
  private long bytesOfARun;
  private int changesOfARun;
  private boolean closeToTheCommit;

  /** About twice as many as follow the commit. */
  private double lastBytes;

  private double nanosToTheLastRow;

  /** From the last row in a process of its own, and from the start in this one. */
  private double nanosToTheCommit;

  private interface Harm {
    void strike() throws Exception;
  }

  Saboteur(Project project, Random random) {
    this.project = project;
    place = project.place();
    this.random = random;
  }

  /** Watches a run without a fault, to learn when the moments are. */
  void rehearse(Fault fault, int generation) throws Exception {
    if (place.port() != 0) {
      try (Relay relay = new Relay(place.port(), Long.MAX_VALUE)) {
        project.write(generation, relay.port()).succeeds();
        bytesOfARun = Long.MAX_VALUE - relay.bytesLeft();
        lastBytes = (double) place.bytesCloseToTheCommit(bytesOfARun);
      }
    } else if (fault == Fault.KILL) {
      try (FolderWatch watch = watchTheTarget()) {
        Process run = project.start(generation, 0);
        awaitPrinting(run, Project.OPENING);
        nanosToTheLastRow = (double) awaitPrinting(run, Project.LAST_ROW);
        nanosToTheCommit = (double) awaitPrinting(run, Project.COMMITTED);
        resultOf(run).succeeds();
        changesOfARun = watch.await(Integer.MAX_VALUE, run);
      }
    } else {
      long start = System.nanoTime();
      project.write(generation, 0).succeeds();
      nanosToTheCommit = (double) (System.nanoTime() - start);
    }
  }

  private FolderWatch watchTheTarget() throws IOException {
    return new FolderWatch(project.workspace().path("out"));
  }

  /** Moves the moments that are close to the commit, so that about half of them precede it. */
  void learn(boolean tooEarly) {
    if (closeToTheCommit) {
      nanosToTheCommit *= tooEarly ? 1.15 : 0.87;
      lastBytes = Math.max(20, lastBytes * (tooEarly ? 0.5 : 2));
    }
  }

  Ending harm(Fault fault, int generation) throws Exception {
    closeToTheCommit = random.nextInt(3) > 0;
    if (place.port() != 0) {
      return atAByte(fault, generation);
    }
    return switch (fault) {
      case KILL ->
          closeToTheCommit && changesOfARun > 0 && random.nextInt(3) > 0
              ? killAtAChange(generation)
              : killAfterADelay(generation);
      case FULL -> limitFiles(generation);
      case RESTART -> restartAfterADelay(generation);
      case CUT -> throw new IllegalArgumentException("no relay can reach this place");
    };
  }

  private Ending atAByte(Fault fault, int generation) throws Exception {
    long span = closeToTheCommit ? Math.min((long) lastBytes, bytesOfARun) : bytesOfARun;
    long bytes = bytesOfARun - 1 - random.nextLong(span);
    String moment = "byte " + bytes + " of " + bytesOfARun;
    // Either the bytes are held back, or the server is at work on them.
    long delay = random.nextBoolean() ? 0 : random.nextLong(LONGEST_STATEMENT_NANOS);
    Random own = new Random(random.nextLong());
    CompletableFuture<Process> process = new CompletableFuture<>();
    CompletableFuture<Future<?>> harming = new CompletableFuture<>();
    Consumer<Relay> atTheByte =
        relay -> {
          CompletableFuture<?> harm =
              after(
                  delay,
                  switch (fault) {
                    case KILL -> () -> process.get().destroyForcibly().waitFor();
                    case FULL -> place::fillDisk;
                    case CUT -> relay::cut;
                    case RESTART -> () -> place.restart(own);
                  });
          harming.complete(harm);
          if (delay == 0) {
            harm.join();
          }
        };
    try (Relay relay = new Relay(place.port(), bytes, atTheByte)) {
      if (fault == Fault.KILL) {
        process.complete(project.start(generation, relay.port()));
        return endingOfAKill(process.get(), moment);
      }
      Result result = writeHere(generation, relay.port());
      if (relay.hasBroken()) {
        harming.get().get();
        if (fault == Fault.FULL) {
          place.freeDisk();
        }
      }
      return Ending.of(result, relay.hasBroken(), moment);
    }
  }

  private Ending killAfterADelay(int generation) throws Exception {
    boolean early = !closeToTheCommit && random.nextBoolean();
    long nanos = early ? (long) (random.nextDouble() * nanosToTheLastRow) : delayToTheCommit();
    String from = early ? Project.OPENING : Project.LAST_ROW;
    Process run = project.start(generation, 0);
    awaitPrinting(run, from);
    LockSupport.parkNanos(nanos);
    run.destroyForcibly();
    return endingOfAKill(run, nanos + " ns after " + from);
  }

  private Ending killAtAChange(int generation) throws Exception {
    closeToTheCommit = false; // It says nothing about delays.
    int change = changesOfARun - random.nextInt(Math.min(changesOfARun, 6));
    try (FolderWatch watch = watchTheTarget()) {
      Process run = project.start(generation, 0);
      watch.await(change, run);
      run.destroyForcibly();
      return endingOfAKill(run, "change " + change + " of " + changesOfARun);
    }
  }

  private long delayToTheCommit() {
    double share = closeToTheCommit ? random.nextDouble(0.85, 1.05) : random.nextDouble();
    return (long) (share * nanosToTheCommit);
  }

  private Ending endingOfAKill(Process run, String moment) throws InterruptedException {
    Result result = resultOf(run);
    if (result.exit() < 128) {
      return Ending.of(result, false, moment);
    }
    boolean committed = result.err().contains(Project.COMMITTED);
    return new Ending(
        committed ? Ending.Status.SUCCEEDED : Ending.Status.UNKNOWN,
        true,
        moment + ":\n" + result.err());
  }

  private Ending limitFiles(int generation) throws Exception {
    long bytes = place.fileLimit(random);
    Result result = resultOf(project.startWithFileLimit(generation, bytes));
    return Ending.of(result, result.exit() != 0, "a limit of " + bytes + " bytes");
  }

  private Ending restartAfterADelay(int generation) throws Exception {
    closeToTheCommit = false; // A client waits for the server, so any moment may end either way.
    long nanos = delayToTheCommit();
    Random own = new Random(random.nextLong());
    long start = System.nanoTime();
    Future<?> restart = after(nanos, () -> place.restart(own));
    Result result = writeHere(generation, 0);
    boolean struck = System.nanoTime() - start > nanos;
    restart.get();
    return Ending.of(result, struck, nanos + " ns");
  }

  private Result writeHere(int generation, int port) {
    return Assertions.assertTimeoutPreemptively(
        Duration.ofSeconds(HANG_SECONDS), () -> project.write(generation, port));
  }

  private Result resultOf(Process run) throws InterruptedException {
    try {
      assertThat(run.waitFor(HANG_SECONDS, TimeUnit.SECONDS))
          .as(() -> "the run ends, after:\n" + project.log())
          .isTrue();
      return new Result(run.exitValue(), "", project.log(), Map.of());
    } finally {
      run.destroyForcibly().waitFor();
    }
  }

  /** Returns how long it took, in nanoseconds. */
  private long awaitPrinting(Process run, String text) throws InterruptedException {
    long start = System.nanoTime();
    while (run.isAlive()
        && !project.log().contains(text)
        && System.nanoTime() - start < TimeUnit.SECONDS.toNanos(HANG_SECONDS)) {
      Thread.sleep(2);
    }
    return System.nanoTime() - start;
  }

  private static CompletableFuture<?> after(long nanos, Harm harm) {
    return CompletableFuture.runAsync(
        () -> {
          LockSupport.parkNanos(nanos);
          try {
            harm.strike();
          } catch (Exception e) {
            throw new CompletionException(e);
          }
        },
        task -> new Thread(task, "saboteur").start());
  }
}
