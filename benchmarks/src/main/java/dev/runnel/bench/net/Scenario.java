package dev.runnel.bench.net;

import java.io.IOException;
import java.util.Locale;

/// One thing that `./dev load` can run. It prints its figures and verdicts.
interface Scenario {
    void run(LoadOptions options) throws IOException, InterruptedException;

    static String verdict(boolean met) {
        return met ? "met" : "missed";
    }

    @SuppressWarnings("AnnotateFormatMethod")
    static void print(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }
}
