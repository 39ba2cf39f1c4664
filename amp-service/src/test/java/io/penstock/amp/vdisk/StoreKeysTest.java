package io.penstock.amp.vdisk;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

final class StoreKeysTest {
  @Test
  void keysAreThoseOfExistingStores() {
    assertThat(StoreKeys.STATE).asHexString().isEqualTo("41");
    assertThat(StoreKeys.intent(1, 258))
        .asHexString()
        .isEqualTo("4900000000000000010000000000000102");
    assertThat(StoreKeys.manifest(258)).asHexString().isEqualTo("4D0000000000000102");
    assertThat(StoreKeys.indexPage(258, 3)).asHexString().isEqualTo("58000000000000010200000003");
    assertThat(StoreKeys.recipe(258)).asHexString().isEqualTo("520000000000000102");
    assertThat(StoreKeys.block(258, 3)).asHexString().isEqualTo("5A000000000000010200000003");
  }
}
