package io.penstock.schemas;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.apache.avro.message.BinaryMessageDecoder;
import org.apache.avro.message.BinaryMessageEncoder;
import org.apache.avro.specific.SpecificData;
import org.jspecify.annotations.Nullable;

/**
 * A message type in Avro's single-object encoding, whose header holds the fingerprint of the schema
 * that wrote it. When a schema changes, its decoder must be given the earlier ones.
 */
public final class Wire<T> {
  public static final Wire<Block> BLOCK = of(new Block().getSpecificData(), Block.class);
  public static final Wire<Step> STEP = of(new Step().getSpecificData(), Step.class);
  public static final Wire<Reply> REPLY = of(new Reply().getSpecificData(), Reply.class);
  public static final Wire<DictionaryRecord> DICTIONARY_RECORD =
      of(new DictionaryRecord().getSpecificData(), DictionaryRecord.class);
  public static final Wire<AmpState> AMP_STATE =
      of(new AmpState().getSpecificData(), AmpState.class);
  public static final Wire<RunManifest> RUN_MANIFEST =
      of(new RunManifest().getSpecificData(), RunManifest.class);

  public static final Wire<RunRecipe> RUN_RECIPE =
      of(new RunRecipe().getSpecificData(), RunRecipe.class);

  private final BinaryMessageEncoder<T> encoder;
  private final BinaryMessageDecoder<T> decoder;

  private Wire(BinaryMessageEncoder<T> encoder, BinaryMessageDecoder<T> decoder) {
    this.encoder = encoder;
    this.decoder = decoder;
  }

  private static <T> Wire<T> of(SpecificData model, Class<T> type) {
    return new Wire<>(
        new BinaryMessageEncoder<>(model, model.getSchema(type)),
        new BinaryMessageDecoder<>(model, model.getSchema(type)));
  }

  public byte[] encode(T message) {
    try {
      return encoder.encode(message).array();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public T decode(byte[] bytes) {
    return decode(ByteBuffer.wrap(bytes), null);
  }

  /** Decodes into the buffers of {@code reuse}, if there is one, which saves allocating them. */
  public T decode(ByteBuffer bytes, @Nullable T reuse) {
    try {
      return decoder.decode(bytes, reuse);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
