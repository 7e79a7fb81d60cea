package io.millrace.components.formats.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.millrace.api.data.ValueException;
import io.millrace.components.formats.tree.Loop;
import io.millrace.components.formats.tree.Node;
import io.millrace.components.formats.tree.TreeParser;
import io.millrace.components.formats.tree.TreeSplitter;
import io.millrace.support.delimited.read.DecodedText;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Reports the values of JSON text, of which there may be several after one another. */
final class JsonNodes implements TreeParser {
  private final Start start;
  private final Loop loop;
  private final long linesBefore;
  private final long columnsBefore;
  private @Nullable JsonParser parser;

  private interface Start {
    JsonParser parser() throws IOException;
  }

  private JsonNodes(Start start, Loop loop, long linesBefore, long columnsBefore) {
    this.linesBefore = linesBefore;
    this.columnsBefore = columnsBefore;
    this.start = start;
    this.loop = loop;
  }

  /** Makes parsers with one limit, for texts and for files. */
  static final class Factory implements TreeSplitter.Parsers {
    private final JsonFactory jackson;

    Factory(int maxMegabytes) {
      jackson =
          JsonFactory.builder()
              .streamReadConstraints(
                  StreamReadConstraints.builder().maxStringLength(maxMegabytes << 20).build())
              // Python writes NaN so.
              .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
              .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
              .build();
    }

    @Override
    public TreeParser open(byte[] data, int start, int length, Loop loop) {
      return new JsonNodes(() -> jackson.createParser(data, start, length), loop, 0, 0);
    }

    TreeParser.Opener ofFiles(Charset encoding) {
      return (file, loop) ->
          ofRest(DecodedText.of(file.open(), encoding).utf8(), encoding, 0, 0).open(file, loop);
    }

    /** For the text of a file that stands after so many lines and columns. */
    TreeParser.Opener ofRest(InputStream utf8, Charset encoding, long lines, long columns) {
      return (file, loop) ->
          TreeParser.Opener.inFile(
              new JsonNodes(() -> jackson.createParser(utf8), loop, lines, columns),
              utf8,
              file,
              encoding);
    }
  }

  @Override
  public boolean advance() throws IOException {
    try {
      if (parser == null) {
        parser = start.parser();
      }
      JsonToken token = parser.nextToken();
      String name = "";
      if (token == JsonToken.FIELD_NAME) {
        name = parser.currentName();
        token = parser.nextToken();
      }
      if (token != null) {
        report(token, name, parser);
      }
      return token != null;
    } catch (JsonProcessingException e) {
      throw refusal(e);
    }
  }

  private void report(JsonToken token, String name, JsonParser json) throws IOException {
    if (token.isStructEnd()) {
      loop.close("");
      return;
    }
    Node.Type type =
        switch (token) {
          case START_OBJECT -> Node.Type.OBJECT;
          case START_ARRAY -> Node.Type.ARRAY;
          case VALUE_STRING -> Node.Type.STRING;
          case VALUE_NULL -> Node.Type.NULL;
          default -> Node.Type.LITERAL;
        };
    loop.open(
        type,
        name,
        "",
        "",
        loop.wantsLine() ? linesBefore + json.currentTokenLocation().getLineNr() : 0);
    if (token.isScalarValue()) {
      loop.close(json.getText());
    }
  }

  private ValueException refusal(JsonProcessingException failure) throws CharConversionException {
    String message = failure.getOriginalMessage();
    if (message.startsWith("Invalid UTF-8") && !loop.isOutside()) {
      throw new CharConversionException(message);
    }
    if (failure instanceof StreamConstraintsException && message.startsWith("String")) {
      return loop.tooLarge();
    }
    // Jackson's advice is meant for programmers.
    String reason =
        message.replaceFirst(
            "(?s)( \\((start marker|for \\w+ starting|for root|not recognized|from `|consider)|: enable `|, from `).*",
            "");
    return new ValueException(
        MALFORMED,
        message.startsWith("Unexpected end-of-input")
            ? "the JSON text ends too early"
            : "not valid JSON: " + reason);
  }

  @Override
  public String place() {
    if (parser == null) {
      return "1:1";
    }
    JsonLocation place = parser.currentLocation();
    long column = place.getColumnNr() + (place.getLineNr() == 1 ? columnsBefore : 0);
    return (linesBefore + place.getLineNr()) + ":" + column;
  }

  @Override
  public void close() throws IOException {
    if (parser != null) {
      parser.close();
    }
  }
}
