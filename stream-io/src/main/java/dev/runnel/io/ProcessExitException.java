package dev.runnel.io;

import java.io.IOException;
import java.io.Serial;

/// A process exited with a code that was not accepted. The message names the program, but not its arguments, which
/// may be secret.
public final class ProcessExitException extends IOException {
    @Serial
    private static final long serialVersionUID = 1;

    private final int code;
    private final String stderr;

    ProcessExitException(String program, int code, String stderr) {
        super(program + " exited with code " + code + (stderr.isBlank() ? "" : ": " + stderr.strip()));
        this.code = code;
        this.stderr = stderr;
    }

    /// The exit code. On Unix, a signal that ended the process shows as 128 plus its number.
    public int code() {
        return code;
    }

    /// The last 4 KB of standard error, read as UTF-8.
    public String stderr() {
        return stderr;
    }
}
