package io.penstock.platform.load;

import io.penstock.api.upload.Resend;

/**
 * Replaces the rejects of one input's key clashes. Kafka has acknowledged every block that it
 * names.
 *
 * @param rejects a row for each of those clashes, with its original text and bytes
 */
public record Originals(Resend source, BlockSet rejects) {}
