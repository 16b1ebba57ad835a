package io.sheetberg.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.google.common.primitives.ImmutableLongArray;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;

/**
 * Records to JSON and back. A record that is stored names each of its components with {@code
 * JsonProperty}, since those names are part of the warehouse's format.
 */
public final class Json {
  private static final ObjectMapper MAPPER =
      new ObjectMapper()
          .setVisibility(PropertyAccessor.IS_GETTER, Visibility.NONE)
          .registerModule(
              new SimpleModule()
                  .addSerializer(ImmutableLongArray.class, new LongsWriter())
                  .addDeserializer(ImmutableLongArray.class, new LongsReader())
                  .addSerializer(Schema.class, new SchemaWriter())
                  .addDeserializer(Schema.class, new SchemaReader()));

  private Json() {}

  public static byte[] write(Object value) {
    try {
      return MAPPER.writeValueAsBytes(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static String text(Object value) {
    return new String(write(value), UTF_8);
  }

  public static <T> T read(String json, Class<T> type) {
    return read(json.getBytes(UTF_8), type);
  }

  public static <T> T read(byte[] json, Class<T> type) {
    try {
      return MAPPER.readValue(json, type);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Hashes take half the room as big-endian bytes in Base64 that they take as numbers. */
  private static final class LongsWriter extends JsonSerializer<ImmutableLongArray> {
    @Override
    public void serialize(ImmutableLongArray longs, JsonGenerator json, SerializerProvider provider)
        throws IOException {
      ByteBuffer bytes = ByteBuffer.allocate(longs.length() * Long.BYTES);
      longs.forEach(bytes::putLong);
      json.writeBinary(bytes.array());
    }
  }

  private static final class LongsReader extends JsonDeserializer<ImmutableLongArray> {
    @Override
    public ImmutableLongArray deserialize(JsonParser json, DeserializationContext context)
        throws IOException {
      LongBuffer bytes = ByteBuffer.wrap(json.getBinaryValue()).asLongBuffer();
      long[] longs = new long[bytes.remaining()];
      bytes.get(longs);
      return ImmutableLongArray.copyOf(longs);
    }
  }

  /** Whether bytes are one whole JSON object. */
  public static boolean isWhole(byte[] json) {
    try {
      return MAPPER.readTree(json).isObject();
    } catch (IOException cutShort) {
      return false;
    }
  }

  private static final class SchemaWriter extends JsonSerializer<Schema> {
    @Override
    public void serialize(Schema schema, JsonGenerator json, SerializerProvider provider)
        throws IOException {
      SchemaParser.toJson(schema, json);
    }
  }

  private static final class SchemaReader extends JsonDeserializer<Schema> {
    @Override
    public Schema deserialize(JsonParser json, DeserializationContext context) throws IOException {
      JsonNode node = json.readValueAsTree();
      return SchemaParser.fromJson(node);
    }
  }
}
