package io.millrace.components.formats.xml;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import java.io.StringReader;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLResolver;
import org.codehaus.stax2.XMLInputFactory2;

/** Sets up Woodstox so that it opens nothing but the text that it is given. */
public final class XmlReaders {
  private static final int MOST_ENTITIES = 1_000_000;

  private XmlReaders() {}

  /**
   * Returns a factory that threads may share.
   *
   * @param maxCharacters the longest attribute or piece of text
   */
  public static XMLInputFactory factory(int maxCharacters) {
    XMLInputFactory factory = new WstxInputFactory();
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    XMLResolver nothing = (publicId, systemId, base, name) -> new StringReader("");
    factory.setProperty(WstxInputProperties.P_DTD_RESOLVER, nothing);
    factory.setProperty(WstxInputProperties.P_CACHE_DTDS, false);
    factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
    factory.setProperty(WstxInputProperties.P_MAX_ENTITY_COUNT, MOST_ENTITIES);
    factory.setProperty(WstxInputProperties.P_MAX_TEXT_LENGTH, maxCharacters);
    factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTE_SIZE, maxCharacters);
    return factory;
  }
}
