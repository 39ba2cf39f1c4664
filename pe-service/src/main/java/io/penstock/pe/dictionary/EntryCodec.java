package io.penstock.pe.dictionary;

import io.penstock.api.Json;
import io.penstock.schemas.DictionaryRecord;
import io.penstock.schemas.Wire;
import java.nio.ByteBuffer;
import java.util.Map;

/** The stored form of entries (docs/formats.md). */
public final class EntryCodec {
  private static final int FORMAT_VERSION = 1;
  private static final Map<String, Class<? extends Entry>> TYPES =
      Map.of(
          DatabaseEntry.PREFIX, DatabaseEntry.class,
          TableEntry.PREFIX, TableEntry.class,
          JobEntry.PREFIX, JobEntry.class,
          CommitEntry.PREFIX, CommitEntry.class,
          CountersEntry.KEY, CountersEntry.class,
          PlacementEntry.KEY, PlacementEntry.class);

  private EntryCodec() {}

  public static byte[] encode(Entry entry) {
    return Wire.DICTIONARY_RECORD.encode(
        new DictionaryRecord(FORMAT_VERSION, ByteBuffer.wrap(Json.write(entry))));
  }

  public static Entry decode(String key, byte[] value) {
    DictionaryRecord record = Wire.DICTIONARY_RECORD.decode(value);
    Class<? extends Entry> type = TYPES.get(key.substring(0, key.indexOf('/') + 1));
    if (record.getFormatVersion() != FORMAT_VERSION || type == null) {
      throw new IllegalStateException("The dictionary entry " + key + " needs a newer Penstock.");
    }
    byte[] json = new byte[record.getJson().remaining()];
    record.getJson().get(json);
    return Json.read(json, type);
  }
}
