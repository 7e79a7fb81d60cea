package io.millrace.components.hbase.layout;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The settings, the same for reading and writing, that say where a row's values lie. */
public interface LayoutSettings {
  String TABLE_HELP = "The table's name, after NAMESPACE: if it has one.";
  String ROW_KEY_HELP =
      "The columns that make up the row key, in order. Unless set, the schema's key columns.";
  String FAMILY_HELP = "The column family of each column that mapping does not place.";
  String MAPPING_HELP =
      "The cell of each column that is not stored under its own name in family, such as city: address:town.";
  String CELLS_HELP =
      "How values are spelt: as text, as the binary of HBase's Bytes class, or as Sqoop's text.";
  String KEY_FORMAT_HELP = "How the row key is spelt, if not as cells says.";
  String SEPARATOR_HELP = "The character between the parts of a text row key.";
  String ESCAPE_HELP =
      "Put a backslash before each separator and backslash inside a part of a text row key. Without that, as in Sqoop, a key that another row could share is rejected.";

  List<String> rowKey();

  String family();

  Map<String, CellSetting> mapping();

  CellFormat cells();

  @Nullable CellFormat keyFormat();

  String keySeparator();

  boolean escapeKey();
}
