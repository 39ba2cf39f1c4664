package io.penstock.pe.commit;

import io.penstock.pe.dictionary.Dictionary;
import io.penstock.pe.dictionary.Entry;
import io.penstock.pe.dictionary.EntryCodec;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** A dictionary log in memory, whose appends a test can hold up or fail. */
public final class FakeLog implements DictionaryLog {
  private final Map<String, byte[]> records = new ConcurrentHashMap<>();
  private final List<Set<String>> appends = new CopyOnWriteArrayList<>();
  private volatile Runnable afterAppend = () -> {};

  @Override
  public void takeOver(Dictionary dictionary) {
    afterAppend = () -> {};
    records.forEach(
        (key, value) -> dictionary.apply(key, Optional.of(EntryCodec.decode(key, value))));
  }

  @Override
  public void append(Map<String, Optional<Entry>> writes) {
    writes.forEach(
        (key, entry) ->
            records.compute(key, (same, old) -> entry.map(EntryCodec::encode).orElse(null)));
    appends.add(Set.copyOf(writes.keySet()));
    afterAppend.run();
  }

  /** Runs this when a write has landed, before the coordinator hears so. */
  void afterAppend(Runnable action) {
    afterAppend = action;
  }

  Set<String> keys() {
    return records.keySet();
  }

  List<Set<String>> appends() {
    return appends;
  }
}
