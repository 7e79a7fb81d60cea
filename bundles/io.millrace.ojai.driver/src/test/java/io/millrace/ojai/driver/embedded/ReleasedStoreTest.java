package io.millrace.ojai.driver.embedded;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.ojai.driver.document.DocumentCodec;
import io.millrace.ojai.driver.document.Keys;
import io.millrace.ojai.driver.document.TaggedJson;
import io.millrace.ojai.driver.spi.Scan;
import io.millrace.ojai.driver.spi.Storage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ojai.json.Json;

/** A store that Millrace 0.1.0 wrote: a value of each type, and a later commit that deletes b. */
class ReleasedStoreTest {
  private static final String TABLE = "/all types";

  @Test
  void opensWholeAndEncodesAlike(@TempDir Path folder) throws Exception {
    Path released = Path.of(requireNonNull(getClass().getResource("/stores/0.1.0")).toURI());
    for (String name : requireNonNull(released.toFile().list())) {
      Files.copy(released.resolve(name), folder.resolve(name));
    }
    List<String> documents = new ArrayList<>();

    try (Storage storage = new EmbeddedBackend().open(folder.toString(), Json.newDocument())) {
      storage.put(TABLE, Keys.of("e"), null);
      storage.flush();
      try (Scan scan = storage.scan(TABLE, null, null)) {
        scan.forEachRemaining(
            entry -> {
              Map<String, Object> tree = DocumentCodec.decode(entry.getKey(), entry.getValue());
              assertThat(DocumentCodec.encode(tree)).isEqualTo(entry.getValue());
              documents.add(TaggedJson.format(tree).replace('"', '\''));
            });
      }
    }

    assertThat(documents)
        .containsExactly(
            "{'_id':'a','a':{'b':{'s':'Núñez'}},'b':true,'h':-2,'i':3,'l':-9223372036854775808,'f':0.1,'d':-1.0E300,"
                + "'n':-12345678901234567890.120,'day':{'$dateDay':'1969-12-31'},'t':{'$time':'23:59:59.999'},"
                + "'at':{'$date':'2026-01-31T12:00:00Z'},'raw':{'$binary':'AP8='},'doc':{'list':[1,null,{'x':-1.5}]}}",
            "{'_id':'c','n':-0.01}",
            "{'_id':'d'}");
  }
}
