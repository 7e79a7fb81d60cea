package io.millrace.ojai.driver;

import io.millrace.ojai.driver.document.DocumentCodec;
import io.millrace.ojai.driver.spi.Storage;
import io.millrace.ojai.driver.spi.Storage.Remote.Swap;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ojai.Document;
import org.ojai.exceptions.OjaiException;
import org.ojai.store.exceptions.FailedOp;
import org.ojai.store.exceptions.MultiOpException;

/** A bulk insert or replace on a remote storage, with a round trip or two for each group. */
final class GroupedWrites {
  private static final int GROUP_DOCUMENTS = 4_000;
  private static final int GROUP_BYTES = 4 << 20;

  private final Storage.Remote storage;
  private final String table;
  private final boolean replace;
  private final Map<ByteBuffer, Pending> group = new LinkedHashMap<>();
  private final List<FailedOp> failures = new ArrayList<>();
  private long bytes;

  private record Pending(Document document, byte[] key, byte[] value) {}

  GroupedWrites(Storage.Remote storage, String table, boolean replace) {
    this.storage = storage;
    this.table = table;
    this.replace = replace;
  }

  /** Stops reading after a refusal. Each document that it has read is written or reported. */
  void write(Iterable<Document> documents, Function<Document, byte[]> keyOf) {
    for (Iterator<Document> rest = documents.iterator(); failures.isEmpty() && rest.hasNext(); ) {
      Document document = rest.next();
      Pending pending;
      try {
        pending = new Pending(document, keyOf.apply(document), DocumentCodec.encode(document));
        storage.checkSize(pending.key(), pending.value());
      } catch (OjaiException | IllegalArgumentException e) {
        failures.add(new FailedOp(document, e));
        break;
      }
      add(pending);
    }
    send();
    if (!failures.isEmpty()) {
      Exception first = failures.get(0).getException();
      throw new MultiOpException(first.getMessage(), first, failures);
    }
  }

  private void add(Pending pending) {
    ByteBuffer key = ByteBuffer.wrap(pending.key());
    if (group.containsKey(key) || group.size() == GROUP_DOCUMENTS || bytes >= GROUP_BYTES) {
      send();
    }
    group.put(key, pending);
    bytes += pending.key().length + pending.value().length;
  }

  private void send() {
    List<Pending> left = List.copyOf(group.values());
    group.clear();
    bytes = 0;
    while (!left.isEmpty()) {
      left = attempt(left);
    }
  }

  /** Returns those that another writer changed between the look and the swap. */
  private List<Pending> attempt(List<Pending> documents) {
    List<byte @Nullable []> found =
        replace ? storage.getAll(table, documents.stream().map(Pending::key).toList()) : null;
    List<Pending> tried = new ArrayList<>();
    List<Swap> swaps = new ArrayList<>();
    for (int i = 0; i < documents.size(); i++) {
      Pending pending = documents.get(i);
      byte[] expected = found == null ? null : found.get(i);
      if (replace && expected == null) {
        failures.add(new FailedOp(pending.document(), TableStore.notFound(table, pending.key())));
      } else {
        tried.add(pending);
        swaps.add(new Swap(pending.key(), expected, pending.value()));
      }
    }
    boolean[] swapped = storage.swapAll(table, swaps);
    List<Pending> again = new ArrayList<>();
    for (int i = 0; i < swapped.length; i++) {
      Pending pending = tried.get(i);
      if (!swapped[i] && replace) {
        again.add(pending);
      } else if (!swapped[i]) {
        failures.add(new FailedOp(pending.document(), TableStore.exists(table, pending.key())));
      }
    }
    return again;
  }
}
