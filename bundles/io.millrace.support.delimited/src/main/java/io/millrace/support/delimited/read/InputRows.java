package io.millrace.support.delimited.read;

import io.millrace.api.data.Schema;
import java.util.List;
import java.util.function.Consumer;

/** What the chunks of one input share. */
record InputRows(
    Schema schema,
    ReadOptions options,
    Layout layout,
    Origin origin,
    List<ColumnFormat> formats,
    FormatSurvey survey,
    CellPool cells,
    Consumer<String> notes) {}
