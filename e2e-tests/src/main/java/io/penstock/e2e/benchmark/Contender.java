package io.penstock.e2e.benchmark;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A running system that loads lineitem under a unique key. */
interface Contender extends AutoCloseable {
  /** One way to load. */
  record Method(String name, Load load) {}

  /** Loads the table that {@link #create} made, and returns once the rows are durable. */
  interface Load {
    void run(Input input) throws IOException, SQLException;
  }

  /** Returns the product's name and version. */
  String name();

  List<Method> methods();

  /** Does the work that is not timed, which includes making an empty table. */
  void create(Input input) throws IOException, SQLException;

  /** Returns the rows of {@link Checksum#query}. */
  List<List<@Nullable String>> checksum() throws IOException, SQLException;

  void drop() throws IOException, SQLException;

  /** Returns the processes that have to be idle before anything is timed. */
  List<ProcessHandle> processes() throws IOException;

  @Override
  void close() throws IOException, SQLException;
}
