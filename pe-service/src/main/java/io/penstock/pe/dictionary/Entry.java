package io.penstock.pe.dictionary;

/** One record of the coordinator's log. The last entry with a key is that key's state. */
public sealed interface Entry
    permits DatabaseEntry, TableEntry, JobEntry, CommitEntry, CountersEntry, PlacementEntry {
  String key();
}
