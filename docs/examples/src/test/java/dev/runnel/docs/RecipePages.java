package dev.runnel.docs;

import dev.runnel.Stream;
import dev.runnel.option.Schedule;
import dev.runnel.option.TokenBucket;
import dev.runnel.runtime.Page;
import dev.runnel.testkit.VirtualTime;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

class RecipePages {
    static void batches() throws Exception {
        VirtualTime.run(time -> {
            Api api = new Api(time);
            // #region batches
            TokenBucket limit = TokenBucket.of(2, Duration.ofSeconds(1));
            Schedule<Exception> backOff = Schedule.exponential(Duration.ofSeconds(2))
                    .and(Schedule.recurs(5))
                    .whileInput(e -> e instanceof IOException);

            Stream<String> users = Stream.paginate(
                    1,
                    page -> Schedule.retry(backOff, () -> {
                        limit.acquire(1);
                        return api.fetch(page);
                    }));

            users.grouped(4).runForEach(batch -> IO.println("insert " + batch));
            // #endregion
        });
    }

    /// Three pages, of which the second fails once.
    private static final class Api {
        private final VirtualTime time;
        private int calls;

        Api(VirtualTime time) {
            this.time = time;
        }

        Page<String, Integer> fetch(int page) throws IOException {
            boolean busy = ++calls == 2;
            IO.println("GET page %d at %d ms%s".formatted(page, time.elapsed().toMillis(), busy ? ": 503" : ""));
            if (busy) {
                throw new IOException("503");
            }
            return Page.of(List.of("a" + page, "b" + page, "c" + page), page < 3 ? page + 1 : null);
        }
    }
}
