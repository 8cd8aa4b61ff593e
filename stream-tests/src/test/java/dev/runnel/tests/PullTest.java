package dev.runnel.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.Stream;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.CloseableIterator;
import dev.runnel.runtime.Pull;
import dev.runnel.runtime.Take;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/// `toPull`, `iterator` and `toJavaStream`.
class PullTest extends Logged {
    private final Stream<Integer> stream = inRes("r", 1, 2);

    @Test
    void aViewThatIsNeverReadOpensNothing() {
        stream.toPull().close();
        stream.iterator().close();
        stream.toJavaStream().close();
        assertLog("");
    }

    @Test
    void aPullRepeatsItsEndingAndHasReleasedByThen() {
        for (Take<Integer> ending : List.<Take<Integer>>of(new Take.End<>(), new Take.Failure<>(e))) {
            try (Pull<Integer> pull =
                    stream.concat(Stream.flattenTake(Stream.of(ending))).toPull()) {
                assertThat(List.of(pull.pull(), pull.pull(), pull.pull()))
                        .containsExactly(new Take.Elements<>(Chunk.of(1, 2)), ending, ending);
                assertLog("+r -r");
            }
            assertLog("");
        }
    }

    @Test
    void anIteratorReadsOnlyWhenAskedAndClosesItselfAtTheEnd() {
        CloseableIterator<Integer> elements = stream.tap(this::log).iterator();
        assertThat(elements.hasNext() && elements.hasNext()).isTrue();
        assertThat(elements.next()).isEqualTo(1);
        assertLog("+r 1");
        assertThat(elements.next()).isEqualTo(2);
        assertThatThrownBy(elements::next).isInstanceOf(NoSuchElementException.class);
        assertLog("2 -r");
    }

    @Test
    void aClosedIteratorIsEmptyAndReleasesOnce() {
        CloseableIterator<Integer> elements = stream.iterator();
        elements.next();
        elements.close();
        elements.close();
        assertThat(elements).isExhausted();
        assertLog("+r -r");
    }

    @Test
    void closeThrowsTheFailureOfARelease() {
        CloseableIterator<Integer> elements = stream.ensuring(() -> raise(f)).iterator();
        elements.next();
        assertThatThrownBy(elements::close).cause().isSameAs(f);
    }

    @Test
    void closeReleasesAndKeepsAnInterrupt() {
        try (CloseableIterator<Integer> elements = res("r").flatMap(_ -> Stream.<Integer>generate(out -> out.write(1)))
                .iterator()) {
            elements.next();
            Thread.currentThread().interrupt();
        }
        assertThat(Thread.interrupted()).isTrue();
        assertLog("+r -r");
    }

    @Test
    void anIteratorMayMoveBetweenThreads() {
        Stream<Integer> generated = Stream.generate(out -> stream.runForEach(out::write));
        CloseableIterator<Integer> elements =
                generated.zipWith(generated, Integer::sum).iterator();
        assertThat(CompletableFuture.supplyAsync(elements::next, Thread::startVirtualThread)
                        .join())
                .isEqualTo(2);
        assertThat(elements.next()).isEqualTo(4);
        CompletableFuture.runAsync(elements::close, Thread::startVirtualThread).join();
        assertLog("+r +r -r -r");
    }

    @Test
    void aJdkViewIsLazyAndClosesTheRun() {
        try (var view = stream.tap(this::log).forever().toJavaStream()) {
            assertThat(view.findFirst()).contains(1);
            assertLog("+r 1");
        }
        assertLog("-r");
        assertThat(stream.toJavaStream().toList()).containsExactly(1, 2);
        assertLog("+r -r");
    }
}
