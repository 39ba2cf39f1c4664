package io.penstock.platform.load;

import io.penstock.core.record.Layout;

/** The PE's answer to an ingest service that is sent an input again: what was loaded, and how. */
public record ResendGrant(InputPosition loaded, Layout layout, int amps) {}
