package dev.runnel.docs;

import dev.runnel.Pipeline;
import dev.runnel.Stream;
import dev.runnel.testkit.LawChecker;
import java.util.List;

class RecipeOperator {
    static void continued() {
        // #region continued
        Pipeline<String, String> commands = Pipeline.generate((in, out) -> {
            StringBuilder open = new StringBuilder();
            for (String line = in.read(); line != null; line = in.read()) {
                if (line.endsWith("\\")) {
                    open.append(line, 0, line.length() - 1);
                } else {
                    out.write(open + line);
                    open.setLength(0);
                }
            }
            if (!open.isEmpty()) {
                out.write(open.toString());
            }
        });
        List<String> script = List.of("tar \\", "-x \\", "a.tar", "ls");

        Stream.fromIterable(script).via(commands).runForEach(IO::println);

        LawChecker.<String>ofOperator(lines -> lines.via(commands)).check(script);
        // #endregion
    }
}
