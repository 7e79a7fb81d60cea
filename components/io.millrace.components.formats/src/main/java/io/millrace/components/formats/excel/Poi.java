package io.millrace.components.formats.excel;

/** What must happen before POI is first used. */
final class Poi {
  private static final String PROVIDER = "log4j.provider";

  private Poi() {}

  /** Log4j complains on standard error when it finds nothing to log through. */
  static void silence() {
    if (System.getProperty(PROVIDER) == null
        && Poi.class.getResource("/META-INF/services/org.apache.logging.log4j.spi.Provider")
            == null) {
      System.setProperty(PROVIDER, "org.apache.logging.log4j.simple.internal.SimpleProvider");
    }
  }
}
