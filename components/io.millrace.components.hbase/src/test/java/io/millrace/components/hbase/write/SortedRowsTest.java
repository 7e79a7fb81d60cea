package io.millrace.components.hbase.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.Memory;
import io.millrace.api.RunContext;
import io.millrace.api.Spill;
import io.millrace.api.data.Batch;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SortedRowsTest {
  /** Has no memory to give on every third request, and spills to a list. */
  private static RunContext tightContext(List<Batch> spilled) {
    AtomicInteger requests = new AtomicInteger();
    InvocationHandler handler =
        (self, method, arguments) ->
            switch (method.getName()) {
              case "memory", "spill" -> self;
              case "tryReserve" -> requests.incrementAndGet() % 3 != 0;
              case "reserved" -> 0L;
              case "write" -> {
                spilled.add((Batch) arguments[0]);
                yield spilled.size() - 1;
              }
              case "size" -> spilled.size();
              case "read" -> spilled.get((int) arguments[0]);
              default -> null;
            };
    Class<?>[] roles = {RunContext.class, Memory.class, Spill.class};
    return (RunContext) Proxy.newProxyInstance(RunContext.class.getClassLoader(), roles, handler);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void mergesItsRunsToOneRowForEachKey(boolean keepFirst) throws Exception {
    Random random = new Random(7);
    SortedMap<String, String> expected = new TreeMap<>();
    List<Batch> spilled = new ArrayList<>();
    try (SortedRows sorted = new SortedRows(tightContext(spilled), keepFirst)) {
      for (int batch = 0; batch < 11; batch++) {
        List<EncodedRow> rows = new ArrayList<>();
        for (int row = 0; row < 1000; row++) {
          String key = "k" + random.nextInt(5000);
          String value = batch + "/" + row;
          expected.merge(key, value, (first, last) -> keepFirst ? first : last);
          rows.add(new EncodedRow(key.getBytes(UTF_8), value.getBytes(UTF_8), row));
        }
        sorted.add(rows, batch);
      }
      List<Map.Entry<String, String>> found = new ArrayList<>();
      List<EncodedRow> others = new ArrayList<>();
      sorted.forEach(
          row ->
              found.add(Map.entry(new String(row.key(), UTF_8), new String(row.values(), UTF_8))),
          others::add);

      assertThat(spilled).hasSizeGreaterThan(3);
      assertThat(found).isEqualTo(List.copyOf(expected.entrySet()));
      assertThat(others).hasSize(11_000 - expected.size());
      assertThat(sorted.quantiles(4)).hasSize(3);
    }
  }
}
