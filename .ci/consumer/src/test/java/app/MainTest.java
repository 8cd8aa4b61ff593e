package app;

import dev.runnel.Stream;
import dev.runnel.runtime.Chunk;
import dev.runnel.testkit.Probe;
import dev.runnel.testkit.StreamTestExtension;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(StreamTestExtension.class)
class MainTest {
    @Test
    void emitsAnUnfilledGroupAfterAnHour() {
        Probe.of(Main.squares(Stream.of(2).concat(Stream.never()))).expectNextAt(Duration.ofHours(1), Chunk.of(4));
    }
}
