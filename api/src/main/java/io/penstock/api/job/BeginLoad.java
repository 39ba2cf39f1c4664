package io.penstock.api.job;

/**
 * The body of {@code POST /v1/loads}, which starts a load or resumes the one that holds the table.
 * Names are as the script wrote them.
 *
 * @param keepErrorTables whether error tables stay even when they are empty
 */
public record BeginLoad(
    String table, String errorTable1, String errorTable2, boolean keepErrorTables) {}
