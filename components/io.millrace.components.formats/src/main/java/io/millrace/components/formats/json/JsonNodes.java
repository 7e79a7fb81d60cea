package io.millrace.components.formats.json;

import com.fasterxml.jackson.core.JsonFactory;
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
import java.io.CharConversionException;
import java.io.IOException;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Reports the values of JSON text, of which there may be several after one another. */
final class JsonNodes implements TreeParser {
  private final Start start;
  private final Loop loop;
  private @Nullable JsonParser parser;

  private interface Start {
    JsonParser parser() throws IOException;
  }

  private JsonNodes(Start start, Loop loop) {
    this.start = start;
    this.loop = loop;
  }

  private static JsonFactory factory(int maxMegabytes) {
    return JsonFactory.builder()
        .streamReadConstraints(
            StreamReadConstraints.builder().maxStringLength(maxMegabytes << 20).build())
        // Python writes NaN so.
        .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
        .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
        .build();
  }

  static TreeParser.Opener ofFiles(Charset encoding, int maxMegabytes) {
    JsonFactory factory = factory(maxMegabytes);
    return (file, loop) ->
        TreeParser.Opener.open(
            file, encoding, in -> new JsonNodes(() -> factory.createParser(in), loop));
  }

  static TreeSplitter.Parsers ofTexts(int maxMegabytes) {
    JsonFactory factory = factory(maxMegabytes);
    return (data, start, length, loop) ->
        new JsonNodes(() -> factory.createParser(data, start, length), loop);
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
    loop.open(type, name, "", "", loop.wantsLine() ? json.currentTokenLocation().getLineNr() : 0);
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
    return parser == null
        ? "1:1"
        : parser.currentLocation().getLineNr() + ":" + parser.currentLocation().getColumnNr();
  }

  @Override
  public void close() throws IOException {
    if (parser != null) {
      parser.close();
    }
  }
}
