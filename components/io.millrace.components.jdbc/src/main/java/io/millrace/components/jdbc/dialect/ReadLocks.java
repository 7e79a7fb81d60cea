package io.millrace.components.jdbc.dialect;

/**
 * For a database in which a table that was emptied and filled again has no rows at all at any
 * earlier moment.
 *
 * @param tablesInUse a query for the quoted names of the tables that the transaction has touched
 * @param lock waits for those who are replacing the table {@code %s}, and keeps others from it
 */
public record ReadLocks(String tablesInUse, String lock) {}
