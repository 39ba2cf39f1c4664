package io.penstock.sql.syntax;

import io.penstock.core.type.DataType;
import org.jspecify.annotations.Nullable;

/** The type and attributes of a column or a conversion. Whatever was not written is null. */
public record Attributes(
    @Nullable DataType type,
    @Nullable String format,
    @Nullable String title,
    @Nullable String named,
    DataType.@Nullable Casing casing,
    @Nullable Boolean unicode) {}
