package dev.runnel.docs;

import dev.runnel.Channel;
import dev.runnel.Pipeline;
import dev.runnel.Stream;
import dev.runnel.runtime.Downstream;
import dev.runnel.runtime.Operator;
import java.util.ArrayList;
import java.util.List;

class Channels {
    static void generate() {
        // #region generate
        Stream<Integer> fibonacci = Stream.generate(out -> {
            try {
                for (int a = 0, b = 1; ; b += a, a = b - a) {
                    out.write(a);
                }
            } finally {
                IO.println("stopped");
            }
        });

        IO.println(fibonacci.take(7).runCollect());
        // #endregion
    }

    static void body() {
        // #region body
        Channel<String, Integer, String> lengths = Channel.of((in, out) -> {
            int count = 0;
            for (String word = in.read(); word != null; word = in.read()) {
                out.write(word.length());
                count++;
            }
            return count + " words";
        });

        IO.println(Channel.write("one")
                .flatMap(_ -> Channel.write("three"))
                .pipeTo(lengths)
                .runCollect());
        // #endregion
    }

    static void pipeline() {
        // #region pipeline
        Pipeline<String, String> tidy =
                Pipeline.fromFunction(lines -> lines.map(String::strip).filter(line -> !line.isEmpty()));

        IO.println(Stream.of(" a ", "", "b").via(tidy).runCollect());
        // #endregion
    }

    static void operator() {
        // #region operator
        class Paragraphs implements Operator<String, String> {
            private final List<String> held = new ArrayList<>();

            @Override
            public void element(String line, Downstream<String> out) {
                if (line.isBlank()) {
                    end(out);
                } else {
                    held.add(line);
                }
            }

            @Override
            public void end(Downstream<String> out) {
                if (!held.isEmpty()) {
                    out.emit(String.join(" ", held));
                    held.clear();
                }
            }
        }

        IO.println(
                Stream.of("a", "b", "", "c").via(Pipeline.of(Paragraphs::new)).runCollect());
        // #endregion
    }
}
