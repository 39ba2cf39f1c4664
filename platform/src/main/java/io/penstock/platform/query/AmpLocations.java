package io.penstock.platform.query;

import java.util.List;

/** The address at which each AMP last reported, or an empty one if it has not. */
public record AmpLocations(List<String> urls) {}
