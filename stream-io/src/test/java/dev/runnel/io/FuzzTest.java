package dev.runnel.io;

import static dev.runnel.io.Splits.hex;

import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(60)
class FuzzTest {
    /// Few distinct bytes, so that lengths fit, delimiters overlap and characters form.
    private static final List<Bytes> ALPHABETS =
            List.of(hex("0001"), hex("00000102"), hex("610a0d00"), hex("610a0d00c3a9efbbbff09f81d8"));

    static Set<String> targets() {
        return Fuzz.TARGETS.keySet();
    }

    @ParameterizedTest
    @MethodSource("targets")
    void everyTargetHoldsOnSeededInput(String target) throws Exception {
        Fuzz.fuzzerInitialize(new String[] {target});
        for (int seed = 0; seed < 400; seed++) {
            Random random = new Random(seed * 7919L);
            Bytes alphabet = ALPHABETS.get(seed % ALPHABETS.size());
            byte[] data = new byte[1 + random.nextInt(40)];
            data[0] = (byte) random.nextInt();
            for (int index = 1; index < data.length; index++) {
                data[index] = alphabet.get(random.nextInt(alphabet.size()));
            }
            Fuzz.fuzzerTestOneInput(data);
        }
    }
}
