package dev.runnel.docs;

import dev.runnel.Channel;
import dev.runnel.Pipeline;
import dev.runnel.Stream;
import dev.runnel.runtime.Chunk;
import dev.runnel.testkit.LawChecker;
import java.util.List;

class RecipeOperator {
    static void continued() {
        // #region continued
        Channel<Chunk<String>, Chunk<String>, Void> joinContinued = Channel.of((in, out) -> {
            StringBuilder open = new StringBuilder();
            for (Chunk<String> lines = in.read(); lines != null; lines = in.read()) {
                for (String line : lines) {
                    if (line.endsWith("\\")) {
                        open.append(line, 0, line.length() - 1);
                    } else {
                        out.write(Chunk.of(open + line));
                        open.setLength(0);
                    }
                }
            }
            if (!open.isEmpty()) {
                out.write(Chunk.of(open.toString()));
            }
            return null;
        });
        Pipeline<String, String> commands = Pipeline.fromChannel(joinContinued);
        List<String> script = List.of("tar \\", "-x \\", "a.tar", "ls");

        Stream.fromIterable(script).via(commands).runForEach(IO::println);

        LawChecker.<String>ofOperator(lines -> lines.via(commands)).check(script);
        // #endregion
    }
}
