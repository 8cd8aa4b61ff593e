package dev.runnel.io.net;

import java.io.IOException;

/// Failures that nobody asked to hear of go to standard error. A logger would open files on its first use, which fails
/// for good just when a server has run out of descriptors.
final class Reports {
    private Reports() {}

    /// Trouble with the network takes one line, and anything else comes with its stack trace.
    static void print(Object source, Throwable failure) {
        System.err.println("runnel: " + source + ": " + failure);
        if (!(failure instanceof IOException)) {
            failure.printStackTrace(System.err);
        }
    }

    /// Runs a user's `report` of `failure`, and never throws.
    static void deliver(Object source, Throwable failure, Runnable report) {
        try {
            report.run();
        } catch (Throwable thrown) {
            print(source, failure);
            print("reporting that failed", thrown);
        }
    }
}
