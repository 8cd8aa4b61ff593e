package dev.runnel.io;

import dev.runnel.option.Schedule;
import dev.runnel.runtime.Clock;
import java.io.IOException;
import java.net.ProtocolException;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/// Gets a new connection after one was lost, as often as a schedule allows.
final class Reconnection {
    static final Schedule<Object> ENDLESS = Schedule.exponential(Duration.ofMillis(100))
            .maxDelay(Duration.ofSeconds(10))
            .jittered();
    static final Schedule<Object> LIMITED = ENDLESS.and(Schedule.recurs(8));

    private static final Set<Integer> PASSING_STATUSES = Set.of(408, 429, 500, 502, 503, 504);
    private static final Duration LONGEST_RETRY_AFTER = Duration.ofMinutes(1);

    private final Schedule<? super IOException> schedule;
    private Schedule.@Nullable Driver<? super IOException> driver;

    Reconnection(Schedule<? super IOException> schedule) {
        this.schedule = schedule;
    }

    /// Something new has arrived, so the next loss starts the schedule afresh.
    void progressed() {
        driver = null;
    }

    /// Waits at least `leastDelay` before each call of `connect`. When it gives up, it throws the last failure.
    Exchange after(IOException loss, Duration leastDelay, Callable<Exchange> connect) throws Exception {
        Schedule.Driver<? super IOException> delays = driver != null ? driver : schedule.start();
        driver = delays;
        for (IOException failure = loss; ; ) {
            Optional<Duration> delay = mayPass(failure) ? delays.next(failure) : Optional.empty();
            if (delay.isEmpty()) {
                throw failure;
            }
            Clock.sleep(Collections.max(List.of(delay.get(), leastDelay, retryAfter(failure))));
            try {
                return connect.call();
            } catch (IOException again) {
                failure = again;
            }
        }
    }

    private static boolean mayPass(IOException failure) {
        return switch (failure) {
            case HttpStatusException refused -> PASSING_STATUSES.contains(refused.status());
            case ProtocolException _ -> false;
            default -> !isDistrust(failure);
        };
    }

    /// A bad certificate, unlike a connection that drops during the handshake.
    private static boolean isDistrust(@Nullable Throwable cause) {
        return cause != null && (cause instanceof GeneralSecurityException || isDistrust(cause.getCause()));
    }

    private static Duration retryAfter(IOException failure) {
        return failure instanceof HttpStatusException refused
                ? Collections.min(List.of(refused.retryAfter().orElse(Duration.ZERO), LONGEST_RETRY_AFTER))
                : Duration.ZERO;
    }
}
