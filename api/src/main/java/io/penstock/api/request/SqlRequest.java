package io.penstock.api.request;

/** One or more statements that succeed or fail together. */
public record SqlRequest(String sql) {}
