package io.millrace.components.hbase.layout;

/** How values are spelt in cells and row keys. */
public enum CellFormat {
  /** UTF-8, with ISO dates and plain decimals. */
  TEXT,
  /** What HBase's {@code Bytes.toBytes} gives. */
  BINARY,
  /** As text, but with timestamps and bytes as Sqoop writes them. */
  SQOOP
}
