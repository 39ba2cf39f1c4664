package io.penstock.sql;

import io.penstock.core.catalog.TableDefinition;
import org.jspecify.annotations.Nullable;

/**
 * The part of a statement that runs on the AMPs.
 *
 * @param program what {@link ScanProgram} runs; it holds everything that it depends on
 * @param rowHash the hash of every row that can qualify, if the whole primary index is given
 */
public record ScanPlan(TableDefinition table, String program, @Nullable Integer rowHash) {}
