package io.penstock.pe.commit;

import io.penstock.pe.dictionary.Dictionary;
import io.penstock.pe.dictionary.Entry;
import java.util.Map;
import java.util.Optional;

/** The coordinator's durable log. */
public interface DictionaryLog {
  /** Fences every earlier coordinator, and then replays the whole log into {@code dictionary}. */
  void takeOver(Dictionary dictionary);

  /** Writes atomically and durably. If it throws, the outcome is unknown and the log is lost. */
  void append(Map<String, Optional<Entry>> writes);
}
