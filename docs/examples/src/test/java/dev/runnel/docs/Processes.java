package dev.runnel.docs;

import dev.runnel.Stream;
import dev.runnel.io.Command;
import dev.runnel.io.ProcessExitException;
import dev.runnel.io.Text;

class Processes {
    static void output() {
        // #region output
        Command.of("printf", "%s\\n", "two words", "$HOME; *")
                .stdout()
                .via(Text.lines())
                .runForEach(IO::println);
        // #endregion
    }

    static void filter() {
        // #region filter
        Stream.of("pear", "apple", "fig")
                .via(Text.unlines())
                .via(Command.of("sort").pipeline())
                .via(Text.lines())
                .runForEach(IO::println);
        // #endregion
    }

    static void failure() {
        // #region failure
        Command.of("sh", "-c", "echo started; echo 'disk full' >&2; exit 3")
                .stdout()
                .via(Text.lines())
                .catchSome(ProcessExitException.class, e -> Stream.of(e.getMessage()))
                .runForEach(IO::println);
        // #endregion
    }
}
