package dev.runnel.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;

class BytesTest {
    private final Bytes middle = Bytes.utf8("abcdef").slice(1, 5).slice(1, 3);

    @Test
    void sharesNothingThatCanBeChanged() {
        byte[] array = {1, 2, 3};
        Bytes whole = Bytes.of(array);
        Bytes part = Bytes.of(array, 1, 3);
        array[1] = 9;
        whole.toArray()[0] = 9;

        assertThat(whole.toArray()).containsExactly(1, 2, 3);
        assertThat(part.toArray()).containsExactly(2, 3);
        assertThat(whole.asByteBuffer().isReadOnly()).isTrue();
    }

    @Test
    void copiesFromABufferAndIntoAnArray() {
        ByteBuffer buffer = ByteBuffer.allocateDirect(4).put(new byte[] {1, 2, 3, 4});
        Bytes copy = Bytes.of(buffer.position(1).limit(3));
        buffer.put(1, (byte) 9);
        byte[] target = new byte[4];
        middle.copyTo(target, 1);

        assertThat(copy.toArray()).containsExactly(2, 3);
        assertThat(buffer.position()).isOne();
        assertThat(target).containsExactly(0, 'c', 'd', 0);
        assertThatIndexOutOfBoundsException().isThrownBy(() -> middle.copyTo(target, 3));
    }

    @Test
    void equalsByContent() {
        assertThat(middle).isEqualTo(Bytes.utf8("cd")).hasSameHashCodeAs(Bytes.utf8("cd"));
        assertThat(middle).isNotEqualTo(Bytes.utf8("ce")).isNotEqualTo(Bytes.utf8("cde"));
    }

    @Test
    void aSliceShowsOnlyItsOwnBytes() {
        assertThat(middle.size()).isEqualTo(2);
        assertThat(middle.get(1)).isEqualTo((byte) 'd');
        assertThat(middle.slice(2, 2).isEmpty()).isTrue();
        assertThat(middle.asByteBuffer().clear()).isEqualTo(ByteBuffer.wrap(new byte[] {'c', 'd'}));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> middle.get(2));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> middle.get(-1));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> middle.slice(0, 3));
    }

    @Test
    void refusesBadArguments() {
        assertThatNullPointerException()
                .isThrownBy(() -> Bytes.of((byte[]) null))
                .withMessageContaining("array");
        assertThatNullPointerException().isThrownBy(() -> Bytes.utf8(null)).withMessageContaining("text");
        assertThatIndexOutOfBoundsException().isThrownBy(() -> Bytes.of(new byte[2], 1, 3));
    }

    @Test
    void printsOnlyItsStart() {
        assertThat(middle).hasToString("Bytes[2: 63 64]");
        assertThat(Bytes.utf8("")).hasToString("Bytes[0]");
        assertThat(Bytes.of(new byte[1000])).hasToString("Bytes[1000:" + " 00".repeat(32) + " ...]");
    }
}
