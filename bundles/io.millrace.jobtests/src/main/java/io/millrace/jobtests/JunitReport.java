package io.millrace.jobtests;

import static java.util.Objects.requireNonNull;

import io.millrace.runtime.Host;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Test results in the XML that CI servers read. */
public final class JunitReport {
  private static final Pattern NOT_XML =
      Pattern.compile("[^\\t\\n\\r\\x20-\\uD7FF\\uE000-\\uFFFD\\x{10000}-\\x{10FFFF}]");

  private final XMLStreamWriter xml;
  private final Host host;

  private JunitReport(XMLStreamWriter xml, Host host) {
    this.xml = xml;
    this.host = host;
  }

  /** Writes a suite for each test file. */
  public static void write(List<TestResult> results, Path file, Host host) throws IOException {
    Files.createDirectories(requireNonNull(file.getParent()));
    try (Writer out = Files.newBufferedWriter(file)) {
      new JunitReport(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out), host)
          .all(results);
    } catch (XMLStreamException e) {
      throw new IOException(e);
    }
  }

  private void all(List<TestResult> results) throws XMLStreamException {
    Map<Path, List<TestResult>> byFile = new LinkedHashMap<>();
    results.forEach(
        result -> byFile.computeIfAbsent(result.file(), file -> new ArrayList<>()).add(result));
    xml.writeStartDocument("UTF-8", "1.0");
    startGroup("testsuites", "millrace", results);
    for (Map.Entry<Path, List<TestResult>> suite : byFile.entrySet()) {
      startGroup("testsuite", host.show(suite.getKey()), suite.getValue());
      for (TestResult result : suite.getValue()) {
        test(result);
      }
      xml.writeEndElement();
    }
    xml.writeEndDocument();
    xml.flush();
  }

  private void startGroup(String element, String name, List<TestResult> results)
      throws XMLStreamException {
    start(element, name, results.stream().mapToLong(TestResult::millis).sum());
    xml.writeAttribute("tests", Integer.toString(results.size()));
    xml.writeAttribute(
        "failures", Long.toString(results.stream().filter(result -> !result.passed()).count()));
    xml.writeAttribute("errors", "0");
  }

  private void start(String element, String name, long millis) throws XMLStreamException {
    xml.writeCharacters("\n");
    xml.writeStartElement(element);
    xml.writeAttribute("name", clean(name));
    xml.writeAttribute("time", BigDecimal.valueOf(millis, 3).toPlainString());
  }

  private void test(TestResult result) throws XMLStreamException {
    start("testcase", result.name(), result.millis());
    xml.writeAttribute("classname", clean(host.show(result.file())));
    if (!result.passed()) {
      xml.writeStartElement("failure");
      xml.writeAttribute(
          "message", clean(result.differences().get(0).message().lines().findFirst().orElse("")));
      xml.writeCharacters(clean(result.describe(host)));
      xml.writeEndElement();
      xml.writeStartElement("system-err");
      xml.writeCharacters(clean(result.log()));
      xml.writeEndElement();
    }
    xml.writeEndElement();
  }

  private static String clean(String text) {
    return NOT_XML.matcher(text).replaceAll("?");
  }
}
