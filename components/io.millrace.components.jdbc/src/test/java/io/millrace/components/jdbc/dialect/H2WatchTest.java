package io.millrace.components.jdbc.dialect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;

class H2WatchTest {
  /** The drill meets this state only by chance, so it is made here by hand. */
  @Test
  void aStatementThatStartsAfterAFailedWriteEnds() {
    MVStore store = MVStore.open(null);
    MVStore.TxCounter usage = store.registerVersionUsage();
    store.deregisterVersionUsage(usage);
    store.deregisterVersionUsage(usage);
    assertThatThrownBy(() -> store.panic(new IOException("No space left on device")))
        .isInstanceOf(MVStoreException.class);
    assertThat(usage).asString().contains("cnt=-1");

    H2Watch.start(store);

    Assertions.assertTimeoutPreemptively(
        Duration.ofMinutes(1),
        () -> {
          while (usage.toString().contains("cnt=-")) {
            Thread.sleep(10);
          }
          store.registerVersionUsage();
        });
  }
}
