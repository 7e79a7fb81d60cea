package io.millrace.support.document;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.support.text.Json;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DocumentMappingTest {
  private static final Schema PERSON =
      Schema.of(
          Column.of("id", DataType.INT),
          Column.of("city", DataType.STRING),
          Column.of("extra", DataType.DOCUMENT));

  private static DocumentMapping writing(Map<String, String> parents) {
    return DocumentMapping.forWriting(PERSON, parents);
  }

  @Test
  void aRowIsNestedAndFoundAgain() {
    DocumentMapping mapping = writing(Map.of("city", "home.`a.b`"));
    Object[] row = {1, "Oslo", null};

    Map<String, Object> document = mapping.toDocument(row, false);

    assertThat(Json.format(document))
        .isEqualTo("{\"id\":1,\"home\":{\"a.b\":{\"city\":\"Oslo\"}}}");
    assertThat(mapping.toDocument(row, true)).containsEntry("extra", null);
    assertThat(mapping.valueOf(1, document)).isEqualTo("Oslo");
    assertThat(mapping.valueOf(1, Map.of())).isNull();
    assertThatThrownBy(() -> mapping.valueOf(1, Map.of("home", "none")))
        .hasMessageContaining("its parent home holds 'none'");
  }

  @Test
  void aWholeDocumentJoinsTheOtherColumnsUnlessTheyDisagree() {
    DocumentMapping mapping = writing(Map.of("city", "home", "extra", "$"));
    Map<String, Object> whole = Map.of("id", 1, "home", Map.of("zip", "0150"));

    assertThat(mapping.toDocument(new Object[] {1, "Oslo", whole}, false))
        .isEqualTo(Map.of("id", 1, "home", Map.of("city", "Oslo", "zip", "0150")));
    assertThatThrownBy(() -> mapping.toDocument(new Object[] {2, null, whole}, false))
        .hasMessageContaining("its field 'id' a different value");
  }

  @ParameterizedTest
  @CsvSource({
    "citty, home, did you mean 'city'",
    "city, id, it is the field of the column id",
    "city, $, only a document column",
    "city, home., a dot without a name",
    "city, homes[0], cannot lead into an array",
    "city, `home, backticks must enclose"
  })
  void aMistakeIsNamedAndLeftOutOfThePreview(String column, String parent, String message) {
    DocumentMapping mapping = writing(Map.of(column, parent));

    assertThat(mapping.problems().get(column)).contains(message);
    assertThat(mapping.outline()).containsEntry("id", "int").doesNotContainKey(column);
  }

  @Test
  void aFormGetsEveryColumnAndAPreview() {
    Map<String, String> filled = DocumentMapping.fill(PERSON, Map.of("city", "extra", "gone", "x"));

    assertThat(filled)
        .containsExactly(Map.entry("id", ""), Map.entry("city", "extra"), Map.entry("extra", ""));
    assertThat(DocumentMapping.forReading(PERSON, filled).preview())
        .isEqualToIgnoringWhitespace("{\"id\": \"int\", \"extra\": {\"city\": \"string\"}}");
    assertThat(DocumentMapping.fill(Schema.of(PERSON.column(2)), Map.of()))
        .isEqualTo(Map.of("extra", DocumentMapping.WHOLE));
  }

  @Test
  void aPathPastTheLimitIsRefused() {
    assertThatThrownBy(() -> ParentPath.parse("a.".repeat(100_000) + "a"))
        .hasMessageContaining("400 names at most");
  }

  @Property(tries = 500, seed = "1")
  void anyNamesSurviveTheirSpelling(@ForAll("names") List<String> names) {
    assertThat(ParentPath.parse(ParentPath.format(names))).isEqualTo(names);
  }

  @Provide
  Arbitrary<List<String>> names() {
    return Arbitraries.strings().withChars("ab.`[]\"$ é").ofMaxLength(4).list().ofMaxSize(4);
  }
}
