package io.millrace.components.ojai;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Rejects;
import io.millrace.api.Sink;
import io.millrace.api.data.Batch;
import io.millrace.api.data.ValueException;
import io.millrace.components.ojai.RowEncoder.Encoded;
import io.millrace.ojai.driver.document.FieldWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ojai.Document;
import org.ojai.Value;
import org.ojai.exceptions.EncodingException;
import org.ojai.exceptions.OjaiException;
import org.ojai.exceptions.TypeException;
import org.ojai.store.Connection;
import org.ojai.store.QueryCondition;

/** Sends documents in groups, through OJAI's own calls. */
final class GroupWriter implements Sink.Writer<GroupWriter.Group> {
  private static final long MOST_HELD_BYTES = 2L << 20;

  private final Target target;
  private final OjaiOutput.Settings settings;
  private final RowEncoder encoder;
  private final List<Encoded> held = new ArrayList<>();
  private long heldBytes;
  private @Nullable Destination destination;

  record Group(List<Encoded> documents, long bytes) {}

  GroupWriter(Target target, RowEncoder encoder) {
    this.target = target;
    this.encoder = encoder;
    settings = target.settings();
  }

  @Override
  public void begin() {
    destination = target.begin();
  }

  @Override
  public Group encode(Batch batch, Rejects rejects) {
    List<Encoded> documents = new ArrayList<>(batch.size());
    FieldWriter writer = new FieldWriter();
    for (int row = 0; row < batch.size(); row++) {
      try {
        documents.add(encoder.encode(batch, row, writer));
      } catch (ValueException | EncodingException | TypeException e) {
        Target.rejectMisfit(batch, row, e, rejects);
      }
    }
    return new Group(documents, batch.bytes());
  }

  @Override
  public void write(Group group, Rejects rejects) {
    int size = settings.bulkWrite() ? settings.bulkWriteSize() : 1;
    for (Encoded document : group.documents()) {
      held.add(document);
      if (held.size() >= size) {
        send(rejects);
      }
    }
    heldBytes += group.bytes();
    if (heldBytes >= MOST_HELD_BYTES) {
      send(rejects);
    }
  }

  @Override
  public void end(Rejects rejects) {
    send(rejects);
    requireNonNull(destination).store().close();
  }

  private void send(Rejects rejects) {
    if (held.isEmpty()) {
      return;
    }
    Destination to = requireNonNull(destination);
    try {
      if (settings.actionOnData() == OjaiOutput.DataAction.UPDATE) {
        update(to, rejects);
      } else {
        List<Document> documents = new ArrayList<>(held.size());
        held.forEach(encoded -> documents.add(requireNonNull(encoded.document())));
        to.send(
            settings.actionOnData(),
            documents,
            (index, e) -> target.refused(held.get(index), e, rejects));
      }
    } catch (OjaiException e) {
      throw Database.failure(target.table(), e);
    }
    held.clear();
    heldBytes = 0;
  }

  /** OJAI has no bulk update, and its plain one would create a missing document. */
  private void update(Destination to, Rejects rejects) {
    Connection connection = target.transaction().database().connection();
    QueryCondition exists = connection.newCondition().exists(OjaiValues.idPath()).build();
    for (Encoded encoded : held) {
      try {
        Value id = OjaiValues.value(encoded.id(), connection.getValueBuilder(), connection);
        to.update(id, exists, requireNonNull(encoded.mutation()));
      } catch (OjaiException e) {
        target.refused(encoded, e, rejects);
      }
    }
    to.store().flush();
  }
}
