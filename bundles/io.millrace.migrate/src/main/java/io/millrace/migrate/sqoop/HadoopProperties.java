package io.millrace.migrate.sqoop;

import io.millrace.migrate.Untranslatable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** The properties of sqoop-site.xml, {@code -conf} and {@code -D}, sorted by what they concern. */
public final class HadoopProperties {
  static final String KEY_AS_CELLS = "sqoop.hbase.add.row.key";
  private static final String ZONE = "user.timezone";

  /** They tune MapReduce, or turn on what Millrace always does. */
  private static final Pattern IDLE =
      Pattern.compile(
          "(mapred|mapreduce|yarn|tez)\\..*|org\\.apache\\.sqoop\\.splitter\\..*"
              + "|sqoop\\.(export\\.(records|statements)\\.per\\..*|metastore\\..*|tool\\.plugins"
              + "|connection\\.factories|avro\\.decimal_padding\\.enable|throwOnError)");

  private static final Pattern KNOWN =
      Pattern.compile(
          "sqoop\\.(hbase\\.add\\.row\\.key|(avro|parquet)\\.logical_types\\.decimal\\.enable)");

  private final Map<String, String> all = new LinkedHashMap<>();
  private final Map<String, String> ofCluster = new LinkedHashMap<>();

  /**
   * Gathers them.
   *
   * @throws Untranslatable for one of Sqoop's own that would change the result
   */
  public HadoopProperties(Call call, Map<String, String> environment, Path directory) {
    String home = environment.get("SQOOP_HOME");
    String folder = environment.getOrDefault("SQOOP_CONF_DIR", home == null ? "" : home + "/conf");
    Path site = directory.resolve(folder).resolve("sqoop-site.xml");
    if (!folder.isEmpty() && Files.exists(site)) {
      read(site);
    }
    if (call.has(Flag.CONF)) {
      read(directory.resolve(call.require(Flag.CONF)));
    }
    all.putAll(call.properties());
    if (call.has(Flag.FS)) {
      all.put("fs.defaultFS", call.require(Flag.FS));
    }
    all.forEach(this::sort);
  }

  private void read(Path file) {
    try {
      DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      DocumentBuilder parser = factory.newDocumentBuilder();
      parser.setErrorHandler(new DefaultHandler());
      NodeList properties = parser.parse(file.toFile()).getElementsByTagName("property");
      for (int index = 0; index < properties.getLength(); index++) {
        Element property = (Element) properties.item(index);
        all.put(child(property, "name").strip(), child(property, "value"));
      }
    } catch (IOException | SAXException | ParserConfigurationException e) {
      throw new Untranslatable(file + " cannot be read: " + e.getMessage());
    }
  }

  private static String child(Element property, String name) {
    NodeList found = property.getElementsByTagName(name);
    return found.getLength() == 0 ? "" : found.item(0).getTextContent();
  }

  private void sort(String name, String value) {
    boolean plainDecimals = name.equals("sqoop.bigdecimal.format.string") && isOn(name);
    if (IDLE.matcher(name).matches()
        || KNOWN.matcher(name).matches()
        || name.equals(ZONE)
        || plainDecimals) {
      return;
    }
    if (name.matches("(sqoop|oraoop|org\\.apache\\.sqoop)\\..*")) {
      throw new Untranslatable("the property " + name + " is not supported; remove it");
    }
    ofCluster.put(name, value);
  }

  /** Those for the clients of HDFS and HBase. */
  public Map<String, String> ofCluster() {
    return ofCluster;
  }

  boolean isOn(String name) {
    return Boolean.parseBoolean(all.getOrDefault(name, "").strip());
  }

  /** The zone that Sqoop's mappers would have been given, if any. */
  @Nullable ZoneId zone() {
    String zone = all.get(ZONE);
    for (String options : List.of("mapred.child.java.opts", "mapreduce.map.java.opts")) {
      Matcher option =
          Pattern.compile("-Duser\\.timezone=([^\\s\"']+)").matcher(all.getOrDefault(options, ""));
      zone = option.find() ? option.group(1) : zone;
    }
    try {
      return zone == null ? null : ZoneId.of(zone, ZoneId.SHORT_IDS);
    } catch (DateTimeException e) {
      throw new Untranslatable(ZONE + ": there is no time zone '" + zone + "'");
    }
  }
}
