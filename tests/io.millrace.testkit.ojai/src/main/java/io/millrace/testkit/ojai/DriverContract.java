package io.millrace.testkit.ojai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.ojai.driver.StoreAdmin;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ojai.Document;
import org.ojai.DocumentStream;
import org.ojai.Value;
import org.ojai.base.DocumentStreamBase;
import org.ojai.store.Connection;
import org.ojai.store.DocumentStore;
import org.ojai.store.DriverManager;
import org.ojai.store.Query;
import org.ojai.store.QueryCondition;
import org.ojai.store.SortOrder;
import org.ojai.store.exceptions.DocumentExistsException;
import org.ojai.store.exceptions.DocumentNotFoundException;
import org.ojai.store.exceptions.FailedOp;
import org.ojai.store.exceptions.IllegalMutationException;
import org.ojai.store.exceptions.MultiOpException;
import org.ojai.store.exceptions.StoreExistsException;
import org.ojai.store.exceptions.StoreNotFoundException;
import org.ojai.types.ODate;
import org.ojai.types.OInterval;
import org.ojai.types.OTime;
import org.ojai.types.OTimestamp;

/**
 * What the driver does on every back end, seen through the OJAI API alone. Making a table is slow
 * on a cluster, so the tests share one.
 */
public abstract class DriverContract {
  private static final String TABLE = "/apps/contract";

  protected Connection connection;
  protected DocumentStore store;

  /** The same store at each call within one test. */
  protected abstract String url();

  /** Opens another connection. */
  protected Connection connect() {
    return DriverManager.getConnection(url());
  }

  @BeforeEach
  void openEmptyTable() {
    connection = connect();
    store =
        connection.storeExists(TABLE) ? connection.getStore(TABLE) : connection.createStore(TABLE);
    try (DocumentStream all = store.find()) {
      store.delete(all);
    }
    store.flush();
  }

  @AfterEach
  void closeConnection() {
    connection.close();
  }

  @Test
  void tablesAreCreatedListedEmptiedAndDeleted() {
    StoreAdmin admin = (StoreAdmin) connection;
    String name = "/apps/Größe 1.b";
    assertThatThrownBy(() -> connection.getStore(name)).isInstanceOf(StoreNotFoundException.class);
    assertThatThrownBy(() -> admin.truncateStore(name)).isInstanceOf(StoreNotFoundException.class);

    try (DocumentStore other = connection.createStore(name)) {
      other.insert(document("a"));
    }
    assertThatThrownBy(() -> connection.createStore(name)).isInstanceOf(StoreExistsException.class);
    assertThat(admin.storeNames()).contains(name, TABLE).isSorted();
    assertThat(ids(store.find())).isEmpty();

    admin.truncateStore(name);
    assertThat(ids(connection.getStore(name).find())).isEmpty();

    assertThat(connection.deleteStore(name)).isTrue();
    assertThat(connection.deleteStore(name)).isFalse();
    assertThat(connection.storeExists(name)).isFalse();
  }

  @Test
  void everyTypeComesBackThroughAnotherConnection() {
    Document written =
        document("a")
            .setNull("null")
            .set("boolean", true)
            .set("string", "Núñez 😀")
            .set("byte", (byte) -128)
            .set("short", (short) 7)
            .set("int", 7)
            .set("long", Long.MIN_VALUE)
            .set("float", 0.1f)
            .set("double", Double.NaN)
            .set("decimal", new BigDecimal("12345678901234567890.10"))
            .set("date", ODate.fromDaysSinceEpoch(-1))
            .set("time", OTime.fromMillisOfDay(86_399_999))
            .set("timestamp", new OTimestamp(-1))
            .set("interval", new OInterval(90_061_001L))
            .set("binary", new byte[] {0, -1})
            .set("map.inner", 1)
            .set("array", List.of(1, "two", List.of(), Map.of("three", 3L)));
    store.insert(written);
    store.flush();

    try (Connection other = connect()) {
      Document read = other.getStore(TABLE).findById("a");
      assertThat(read.asJsonString()).isEqualTo(written.asJsonString());
      for (Map.Entry<String, Value> field : written) {
        assertThat(read.getValue(field.getKey()).getType()).isEqualTo(field.getValue().getType());
      }
    }
  }

  @Test
  void eachWriteKeepsToItsRule() {
    store.insert(document("a").set("n", 1).set("old", true));
    assertThatThrownBy(() -> store.insert(document("a").set("n", 2)))
        .isInstanceOf(DocumentExistsException.class);
    assertThatThrownBy(() -> store.replace(document("b")))
        .isInstanceOf(DocumentNotFoundException.class);
    assertThat(store.findById("a").getInt("n")).isEqualTo(1);
    assertThat(store.findById("b")).isNull();

    store.replace(document("a").set("n", 3));
    assertThat(store.findById("a").asMap()).containsOnlyKeys("_id", "n").containsEntry("n", 3);

    store.insertOrReplace(document("a").set("n", 4));
    store.insertOrReplace(document("b"));
    assertThat(store.findById("a").getInt("n")).isEqualTo(4);

    store.delete("a");
    store.delete("never there");
    assertThat(ids(store.find())).containsExactly("b");
    store.insert(document("a"));
    assertThat(ids(store.find())).containsExactly("a", "b");
  }

  @Test
  void aDocumentNeedsAnId() {
    assertThatThrownBy(() -> store.insert(connection.newDocument().set("n", 1)))
        .hasMessageContaining("no _id");
    assertThatThrownBy(() -> store.insert(document(""))).hasMessageContaining("empty");
  }

  /**
   * A back end may go on past a refusal, but must report each document that it read and refused.
   */
  @Test
  void aBulkInsertNamesTheDocumentsThatItRefused() {
    store.insert(document("b").set("n", 0));
    List<Document> documents = new ArrayList<>();
    for (String id : List.of("a", "b", "c", "a", "d")) {
      documents.add(document(id).set("n", documents.size() + 1));
    }

    List<Integer> refused = new ArrayList<>();
    Iterator<Document> rest = documents.iterator();
    while (rest.hasNext()) {
      try {
        store.insert(streamOf(rest));
      } catch (MultiOpException e) {
        for (FailedOp failed : e) {
          assertThat(failed.getException()).isInstanceOf(DocumentExistsException.class);
          refused.add(failed.getDocument().getInt("n"));
        }
      }
    }

    assertThat(refused).containsExactlyInAnyOrder(2, 4);
    assertThat(all(store.find()))
        .extracting(found -> found.getInt("n"))
        .containsExactly(1, 0, 3, 5);
  }

  @Test
  void documentsComeInIdOrderAndStringsBeforeBinaries() {
    ByteBuffer binary = ByteBuffer.wrap(new byte[] {'a'});
    store.insert(connection.newDocument().setId(binary));
    for (String id : List.of("😀", "\uFFFD", "a", "9", "10", "B")) {
      store.insert(document(id));
    }

    assertThat(ids(store.find())).containsExactly("10", "9", "B", "a", "\uFFFD", "😀", binary);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"$eq": {"age": 36}}                                       | a
          {"$ne": {"age": 36}}                                       | b c d
          {"$between": {"age": [29, 36]}}                            | a b
          {"$in": {"home.city": ["Oslo", "Lima"]}}                   | a
          {"$notexists": "age"}                                      | d
          {"$typeof": {"age": "string"}}                             | c
          {"$like": {"home.city": "O%"}}                             | a b
          {"$matches": {"home.city": "O.{3}"}}                       | a
          {"$eq": {"tags[]": "x"}}                                   | a
          {"$sizeof": {"tags": {"$eq": 0}}}                          | b
          {"$lt": {"born": {"$dateDay": "1970-01-01"}}}              | d
          {"$or": [{"$lt": {"age": 30}}, {"$eq": {"_id": "d"}}]}     | b d
          {"$and": [{"$gt": {"_id": "a"}}, {"$le": {"_id": "c"}}]}   | b c
          {"$and": [{"$gt": {"_id": "c"}}, {"$lt": {"_id": "b"}}]}   | ''
          {"$eq": {"_id": "b"}}                                      | b
          """)
  void aConditionPicksDocuments(String condition, String expected) {
    insertPeople();

    List<Object> found = ids(store.find(connection.newQuery().where(condition).build()));

    assertThat(found.stream().map(String::valueOf).collect(Collectors.joining(" ")))
        .isEqualTo(expected);
  }

  @Test
  void anyElementOfALoneValueIsThatValue() {
    store.insert(document("a").set("tags", List.of("x", Map.of("t", 1))));
    store.insert(document("b").set("tags", "x"));
    store.insert(document("c").set("tags.t", 1));
    store.insert(document("d"));

    assertThat(idsWhere("{'$eq': {'tags[]': 'x'}}")).containsExactly("a", "b");
    assertThat(idsWhere("{'$eq': {'tags[].t': 1}}")).containsExactly("a", "c");
    assertThat(idsWhere("{'$elementAnd': {'tags[]': [{'$eq': {'t': 1}}]}}"))
        .containsExactly("a", "c");
    assertThat(idsWhere("{'$eq': {'tags[0]': 'x'}}")).containsExactly("a");
  }

  @Test
  void mapsAreEqualWhateverTheOrderOfTheirFields() {
    store.insert(document("a").set("at.x", 1).set("at.y", 2));
    store.insert(document("b").set("at.y", 2).set("at.x", 1));
    store.insert(document("c").set("at.y", 1).set("at.x", 2));

    assertThat(idsWhere("{'$eq': {'at': {'x': 1, 'y': 2}}}")).containsExactly("a", "b");
    assertThat(idsWhere("{'$in': {'at': [{'y': 2, 'x': 1}]}}")).containsExactly("a", "b");
    assertThat(idsWhere("{'$ne': {'at': {'x': 1, 'y': 2}}}")).containsExactly("c");
  }

  private List<Object> idsWhere(String condition) {
    return ids(store.find(connection.newQuery().where(condition.replace('\'', '"')).build()));
  }

  @Test
  void aQueryProjectsOrdersSkipsAndLimits() {
    insertPeople();
    QueryCondition housed = connection.newCondition().exists("home").build();
    Query query =
        connection
            .newQuery()
            .select("home.city")
            .where(housed)
            .orderBy("home.city", SortOrder.DESC)
            .offset(1)
            .limit(1)
            .build();

    for (Query form : List.of(query, connection.newQuery(query.asJsonString()).build())) {
      assertThat(all(store.find(form)))
          .extracting(Document::asJsonString)
          .containsExactly("{\"home\":{\"city\":\"Osaka\"}}");
    }
  }

  @Test
  void aMutationAppliesWholeOrNotAtAll() {
    insertPeople();

    store.update(
        "a",
        connection
            .newMutation()
            .increment("age", 1)
            .append("tags", List.of("z"))
            .delete("home.city")
            .set("home.zip", "0150"));
    assertThatThrownBy(
            () -> store.update("a", connection.newMutation().set("age", 0).increment("tags", 1)))
        .isInstanceOf(IllegalMutationException.class);

    Document changed = store.findById("a");
    assertThat(changed.getInt("age")).isEqualTo(37);
    assertThat(changed.getList("tags")).containsExactly("x", "y", "z");
    assertThat(changed.getMap("home")).containsOnlyKeys("zip");
  }

  @Test
  void checkedWritesNeedTheirCondition() {
    insertPeople();
    QueryCondition young = connection.newCondition().is("age", QueryCondition.Op.LESS, 30).build();

    assertThat(store.checkAndDelete("a", young)).isFalse();
    assertThat(store.checkAndReplace("nobody", young, document("nobody"))).isFalse();
    assertThat(store.checkAndUpdate("b", young, connection.newMutation().set("seen", true)))
        .isTrue();
    assertThat(store.findById("b").getBoolean("seen")).isTrue();
    assertThat(store.checkAndDelete("b", young)).isTrue();
    assertThat(ids(store.find())).containsExactly("a", "c", "d");
  }

  @Test
  void incrementsOnSeveralConnectionsAreNeverLost() {
    CompletableFuture<?>[] writers = new CompletableFuture<?>[3];
    Arrays.setAll(
        writers,
        index ->
            CompletableFuture.runAsync(
                () -> {
                  try (Connection own = connect();
                      DocumentStore table = own.getStore(TABLE)) {
                    for (int i = 0; i < 30; i++) {
                      table.increment("counter", "n", 1);
                    }
                  }
                },
                task -> new Thread(task).start()));
    CompletableFuture.allOf(writers).join();

    assertThat(store.findById("counter").getInt("n")).isEqualTo(90);
  }

  private void insertPeople() {
    store.insert(
        document("a").set("age", 36).set("home.city", "Oslo").set("tags", List.of("x", "y")));
    store.insert(document("b").set("age", 29.5).set("home.city", "Osaka").set("tags", List.of()));
    store.insert(document("c").set("age", "36").set("home.city", "Bern"));
    store.insert(document("d").set("born", ODate.fromDaysSinceEpoch(-1)));
  }

  protected final Document document(String id) {
    return connection.newDocument().setId(id);
  }

  protected static List<Object> ids(DocumentStream documents) {
    return all(documents).stream().map(document -> document.getId().getObject()).toList();
  }

  private static List<Document> all(DocumentStream documents) {
    try (documents) {
      List<Document> all = new ArrayList<>();
      documents.forEach(all::add);
      return all;
    }
  }

  private static DocumentStream streamOf(Iterator<Document> documents) {
    return new DocumentStreamBase() {
      @Override
      protected Iterator<Document> iteratorDerived() {
        return documents;
      }
    };
  }
}
