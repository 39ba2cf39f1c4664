package io.penstock.pe.commit;

import io.penstock.pe.dictionary.Change;
import io.penstock.pe.dictionary.Dictionary;

/** Reads the dictionary and says what to change. If it throws, nothing changes. */
public interface Decision<T> {
  T decide(Dictionary dictionary, Change change);
}
