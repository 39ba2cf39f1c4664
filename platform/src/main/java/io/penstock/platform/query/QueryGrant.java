package io.penstock.platform.query;

import org.jspecify.annotations.Nullable;

/**
 * The PE's permission for another service to run a SELECT, with what binding it takes.
 *
 * @param now an ISO-8601 local date and time
 * @param snapshot null if the query reads no table
 */
public record QueryGrant(
    String user,
    String defaultDatabase,
    boolean ansiDates,
    String now,
    @Nullable TableSnapshot snapshot) {}
