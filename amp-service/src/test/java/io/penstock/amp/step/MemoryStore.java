package io.penstock.amp.step;

import io.penstock.amp.vdisk.KeyValues;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A store whose writes last only if they are committed. */
final class MemoryStore implements KeyValues {
  private NavigableMap<byte[], byte[]> committed = new TreeMap<>(Arrays::compareUnsigned);
  private NavigableMap<byte[], byte[]> current = new TreeMap<>(committed);

  @Override
  public byte @Nullable [] get(byte[] key) {
    return current.get(key);
  }

  @Override
  public void put(byte[] key, byte[] value) {
    current.put(key, value);
  }

  @Override
  public void delete(byte[] key) {
    current.remove(key);
  }

  @Override
  public List<byte[]> valuesUnder(byte prefix) {
    return List.copyOf(
        current.subMap(new byte[] {prefix}, new byte[] {(byte) (prefix + 1)}).values());
  }

  void commit() {
    committed = new TreeMap<>(current);
  }

  void rollBack() {
    current = new TreeMap<>(committed);
  }

  /** Returns the first letter of every key. */
  String keyKinds() {
    return current.keySet().stream()
        .map(key -> Character.toString(key[0]))
        .collect(Collectors.joining());
  }
}
