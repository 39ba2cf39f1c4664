package io.penstock.api;

/** The answer to {@code GET /v1/status}. A system is ready once every AMP has reported. */
public record SystemStatus(boolean ready, int amps) {}
