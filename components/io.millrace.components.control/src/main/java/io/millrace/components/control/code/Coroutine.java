package io.millrace.components.control.code;

import io.millrace.api.Output;
import io.millrace.api.RunContext;
import io.millrace.api.Splits;
import io.millrace.api.Transform;
import io.millrace.api.expression.Script;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Runs a script once over all batches, so that its variables last. The script pulls rows and the
 * flow pushes them, so it has a thread of its own, which takes turns with the flow's.
 */
final class Coroutine extends InputRows implements Transform.Operator {
  /** Unwinds the script of a subjob that has failed, past its own catch blocks. */
  private static final class Abandoned extends Error {
    Abandoned() {
      super(null, null, false, false);
    }
  }

  private final Script script;
  private final Semaphore scriptsTurn = new Semaphore(0);
  private final Semaphore flowsTurn = new Semaphore(0);
  private boolean inputEnded;
  private boolean scriptEnded;
  private volatile boolean abandoned;
  private @Nullable Throwable failure;

  private Coroutine(Script script) {
    super(script);
    this.script = script;
  }

  /** Runs the script up to its first row. */
  static Coroutine start(Script script, RunContext context) {
    Coroutine coroutine = new Coroutine(script);
    Thread thread = new Thread(coroutine::runScript, "millrace-" + context.componentId());
    thread.setDaemon(true);
    thread.start();
    context.onCancel(thread::interrupt);
    coroutine.awaitScript();
    return coroutine;
  }

  private void runScript() {
    try {
      script.run(this);
    } catch (Throwable e) {
      failure = e;
    } finally {
      scriptEnded = true;
      flowsTurn.release();
    }
  }

  @Override
  boolean takeNext() {
    if (!inputEnded) {
      flowsTurn.release();
      scriptsTurn.acquireUninterruptibly();
    }
    if (abandoned) {
      throw new Abandoned();
    }
    return !inputEnded;
  }

  private void awaitScript() {
    flowsTurn.acquireUninterruptibly();
    if (failure instanceof Error error) {
      throw error;
    }
    if (failure != null) {
      throw RowScripts.failure(failure, script, this);
    }
  }

  @Override
  public Transform.Worker worker(Output output) {
    return (batch, position) -> {
      if (scriptEnded) {
        throw leftEarly();
      }
      take(batch);
      scriptsTurn.release();
      awaitScript();
      deliver(output);
    };
  }

  @Override
  public Splits finish() {
    if (!scriptEnded) {
      inputEnded = true;
      scriptsTurn.release();
      awaitScript();
    }
    return Splits.NONE;
  }

  @Override
  public void close() {
    abandoned = true;
    scriptsTurn.release();
  }
}
