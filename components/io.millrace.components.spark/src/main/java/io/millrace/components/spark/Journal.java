package io.millrace.components.spark;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Claim;
import io.millrace.api.JobException;
import io.millrace.api.RunContext;
import io.millrace.api.Transaction.OutcomeUnknown;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The table {@code TABLE_mr_commit}, which exists while a {@link Commit} to TABLE is under way.
 * Only one run can create it, so commits take turns. Whoever finds that its holder has died settles
 * the commit that it describes.
 */
final class Journal {
  private static final String HOLDER = "millrace.holder";
  private static final String PLAN = "millrace.plan";
  private static final String FORMAT = "1";
  private static final int SECONDS_BETWEEN_BEATS = 20;
  private static final int MILLIS_BETWEEN_LOOKS = 1000;

  /** Longer than a Connect server goes on with a statement whose client has gone. */
  private static final Duration SILENCE = Duration.ofMinutes(6);

  private final Session session;
  private final String table;
  private final String name;
  private final RunContext context;

  /** Takes the name of the table that commits change, which may be qualified. */
  Journal(Session session, String table, RunContext context) {
    this.session = session;
    this.table = table;
    this.context = context;
    name = nameFor(table);
  }

  static String nameFor(String table) {
    return Sql.name(table + "_mr_commit");
  }

  /** Whether a run's commit is under way or unsettled. */
  static boolean describes(Session session, WorkNames run) {
    CommitPlan plan = planIn(read(session, nameFor(run.table())), run.table());
    return plan != null && plan.names().equals(run);
  }

  private static @Nullable CommitPlan planIn(@Nullable Map<String, String> entry, String table) {
    String text = entry == null ? null : entry.get(PLAN);
    return text == null ? null : CommitPlan.decode(text, table);
  }

  /** Like {@link #settle}, but a commit that leaves the table whole may stay unsettled. */
  void settleForReading() throws InterruptedException {
    try {
      settle();
    } catch (JobException e) {
      CommitPlan plan = planIn(read(), table);
      if (plan != null && plan.kind() != Commit.Kind.DETOUR) {
        throw e;
      }
      context.note(requireNonNull(e.getMessage()));
    }
  }

  /** Returns once the table has no unfinished commit. */
  void settle() throws InterruptedException {
    boolean told = false;
    for (Map<String, String> entry = read(); entry != null; entry = read()) {
      if (hasLapsed(entry)) {
        takeOver(entry);
        continue;
      }
      if (!told) {
        context.warn("waiting for another run's commit to table " + table);
        told = true;
      }
      Thread.sleep(MILLIS_BETWEEN_LOOKS);
    }
  }

  /**
   * Waits for its turn and commits. After a failure the table is as it was.
   *
   * @param check runs first in that turn
   * @throws OutcomeUnknown if that is left to the next run
   */
  void commit(Commit.Kind kind, Slice target, WorkNames names, Runnable check)
      throws InterruptedException {
    Commit commit = kind.of(target, names);
    try (Hold hold = new Hold()) {
      hold.create();
      Map<String, String> facts = null;
      try {
        check.run();
        CommitPlan plan = new CommitPlan(kind, names, target.partition(), commit.prepare());
        set(PLAN, plan.encode());
        facts = plan.facts();
        commit.run(facts);
      } catch (JobException failure) {
        if (!conclude(commit, facts, failure)) {
          throw failure;
        }
        return;
      }
      try {
        Catalog.drop(session, name);
      } catch (JobException failure) {
        conclude(commit, facts, failure);
      }
    }
  }

  /** Returns whether the table has the new rows after all. */
  private boolean conclude(
      Commit commit, @Nullable Map<String, String> facts, JobException failure) {
    try {
      boolean done = facts != null && commit.settle(facts);
      Catalog.drop(session, name);
      return done;
    } catch (JobException again) {
      failure.addSuppressed(again);
      throw new OutcomeUnknown(
          failure.getMessage() + "; the next job that reads or writes the table settles it",
          failure);
    }
  }

  private @Nullable Map<String, String> read() {
    return read(session, name);
  }

  private static @Nullable Map<String, String> read(Session session, String name) {
    if (!Catalog.exists(session, name)) {
      return null;
    }
    Map<String, String> entry;
    try {
      entry = Catalog.properties(session, name);
    } catch (JobException e) {
      if (Catalog.exists(session, name)) {
        throw e;
      }
      return null;
    }
    if (!entry.getOrDefault(HOLDER, "").startsWith(FORMAT + " ")) {
      throw new JobException(
          name + " is a newer Millrace's, or no journal of a commit; upgrade, or rename it");
    }
    return entry;
  }

  /** A holder is the format, its claim, when it last gave a sign, and where its SQL runs. */
  private boolean hasLapsed(Map<String, String> entry) {
    String[] holder = entry.getOrDefault(HOLDER, "").split(" ", -1);

    Instant sign = Instant.parse(holder[2]);
    return sign.plus(SILENCE).isBefore(Instant.now())
        || (holder[3].equals("driver") && Claim.hasLapsed(holder[1], sign));
  }

  private void takeOver(Map<String, String> entry) throws InterruptedException {
    try (Hold hold = new Hold()) {
      requireOwn(hold.claim);
      if (!hold.seize(entry)) {
        return;
      }
      CommitPlan plan = planIn(entry, table);
      if (plan != null) {
        settle(plan);
      }
      Catalog.drop(session, name);
      if (plan != null) {
        new Leftovers(session, context::note).remove(plan.names());
      }
    }
  }

  private void settle(CommitPlan plan) {
    Slice target = new Slice(session, plan.names().target(), plan.partition());
    try {
      boolean done = plan.kind().of(target, plan.names()).settle(plan.facts());
      context.note(
          (done ? "finished" : "cleared up after") + " an earlier run's commit to table " + table);
    } catch (JobException e) {
      throw new JobException(
          "an earlier commit to table %s did not end, and cannot be settled: %s. Mend that, or drop %s to leave the table as it is"
              .formatted(table, e.getMessage(), name),
          e);
    }
  }

  /** Else anyone who may create a table could have this user overwrite another. */
  private void requireOwn(Claim claim) {
    String owner = Catalog.details(session, name).get("Owner");
    // Only a new table shows whom the catalog takes this user for; current_user() may differ.
    String probe = WorkNames.of(table, claim).work();
    session.sql(
        "settling a commit of " + owner + " to table " + table,
        "CREATE TABLE " + probe + " (probe INT) USING PARQUET");
    String user = Catalog.details(session, probe).get("Owner");
    Catalog.drop(session, probe);
    if (owner != null && !owner.equals(user)) {
      throw new JobException(
          "a commit of %s to table %s did not end; any job of that user which reads or writes the table settles it"
              .formatted(owner, table));
    }
  }

  /** Spark writes all properties back, so two changes at once would lose one. */
  private synchronized void set(String key, String value) {
    session.sql("noting a commit", "ALTER TABLE " + name + " SET" + property(key, value));
  }

  private static String property(String key, String value) {
    return " TBLPROPERTIES (" + Sql.literal(key) + " = " + Sql.literal(value) + ")";
  }

  /** This run's turn. Its signs of life keep other machines from taking it over. */
  private final class Hold implements AutoCloseable {
    private final Claim claim = new Claim();
    private final ScheduledExecutorService beats = Executors.newSingleThreadScheduledExecutor();

    private @Nullable Future<?> beating;

    private String holder() {
      String place = session.isConnect() ? "server" : "driver";
      return String.join(" ", FORMAT, claim.token(), Instant.now().toString(), place);
    }

    private boolean holds(@Nullable Map<String, String> entry) {
      return entry != null && entry.getOrDefault(HOLDER, "").contains(claim.token());
    }

    void create() throws InterruptedException {
      while (true) {
        session.sql(
            "noting a commit",
            "CREATE TABLE IF NOT EXISTS %s (file STRING) USING PARQUET%s"
                .formatted(name, property(HOLDER, holder())));
        if (holds(read())) {
          beat();
          return;
        }
        settle();
      }
    }

    /** Of the runs that try at once, the last to write wins. */
    boolean seize(Map<String, String> lapsed) throws InterruptedException {
      if (!lapsed.equals(read())) {
        return false;
      }
      set(HOLDER, holder());
      Thread.sleep(MILLIS_BETWEEN_LOOKS);
      boolean won = holds(read());
      if (won) {
        beat();
      }
      return won;
    }

    private void beat() {
      Runnable sign =
          () -> {
            try {
              if (holds(read())) {
                set(HOLDER, holder());
              }
            } catch (JobException e) {
              // The commit meets the same fault, and reports it.
            }
          };
      beating =
          beats.scheduleWithFixedDelay(
              sign, SECONDS_BETWEEN_BEATS, SECONDS_BETWEEN_BEATS, TimeUnit.SECONDS);
    }

    @Override
    public void close() {
      if (beating != null) {
        beating.cancel(false);
      }
      beats.shutdown();
      claim.close();
    }
  }
}
