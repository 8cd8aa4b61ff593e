package dev.runnel.tests;

import dev.runnel.runtime.StreamInterruptedException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

/// Watches one run, of a stream or of its model. It traces every callback, and makes trouble in one of them.
final class Probe {
    /// The site of the consumer.
    static final String OUT = "out";

    enum Trouble {
        NONE,
        /// The consumer has had enough.
        STOP,
        EXCEPTION,
        ERROR,
        /// The caller is interrupted while the callback blocks.
        INTERRUPT,
        /// The caller is interrupted, and the callback does not notice.
        QUIET_INTERRUPT
    }

    /// Trouble in the `call`-th call at `site`, from 1.
    record Fault(Trouble trouble, String site, int call) {
        static final Fault NONE = new Fault(Trouble.NONE, "", 0);
    }

    /// Calls are `site(argument)`; resources are `+site` and `-site`.
    final List<String> trace = new ArrayList<>();

    final Map<String, Integer> calls = new HashMap<>();
    final AtomicInteger open = new AtomicInteger();
    final Boom planned = new Boom("planned");
    /// The length of the trace when a quiet interrupt came from the caller's own thread.
    int quietAt = -1;

    private final Boom injected = new Boom("injected");
    private final Error fatal = new Loop.Jump();
    private final Error cancelled = new Loop.Jump();
    private final Thread caller = Thread.currentThread();
    private final Fault fault;
    private final boolean modelling;

    private Probe(Fault fault, boolean modelling) {
        this.fault = fault;
        this.modelling = modelling;
    }

    static Probe ofStream(Fault fault) {
        return new Probe(fault, false);
    }

    static Probe ofModel(Fault fault) {
        return new Probe(fault, true);
    }

    Site site(String name) {
        return new Site(name);
    }

    /// The consumer's callback. Returns whether it wants more.
    boolean deliver(Object element) throws Exception {
        return call(OUT, element) != Trouble.STOP;
    }

    /// Names an ending. The probe's own failures are known by identity, so a copy or a wrapper shows.
    String describe(Throwable ending) {
        String name;
        if (ending == planned || ending == injected) {
            name = ending.getMessage();
        } else if (ending == fatal) {
            name = "fatal";
        } else if (ending == cancelled || ending instanceof StreamInterruptedException) {
            name = "interrupted";
        } else {
            name = ending.getClass().getName();
        }
        return name + Arrays.toString(ending.getSuppressed());
    }

    private Trouble call(String site, Object argument) throws Exception {
        Trouble trouble;
        synchronized (this) {
            trace.add(site + "(" + argument + ")");
            int call = calls.merge(site, 1, Integer::sum);
            trouble = call == fault.call && site.equals(fault.site) ? fault.trouble : Trouble.NONE;
        }
        switch (trouble) {
            case EXCEPTION -> throw injected;
            case ERROR -> throw fatal;
            case INTERRUPT -> {
                if (modelling) {
                    throw cancelled;
                }
                caller.interrupt();
                new CountDownLatch(1).await();
            }
            case QUIET_INTERRUPT -> {
                quietAt = Thread.currentThread() == caller ? trace.size() : -1;
                caller.interrupt();
            }
            case NONE, STOP -> {}
        }
        return trouble;
    }

    private synchronized void log(String event) {
        trace.add(event);
    }

    interface Resource extends AutoCloseable {
        @Override
        void close();
    }

    /// One operator's view of the probe.
    final class Site {
        private final String name;

        private Site(String name) {
            this.name = name;
        }

        Site child(String suffix) {
            return new Site(name + "." + suffix);
        }

        /// A callback. It returns the argument as a small number, so that every operator can follow every other.
        int call(Object argument) throws Exception {
            Probe.this.call(name, argument);
            return num(argument);
        }

        static int num(Object value) {
            return Math.floorMod(
                    value instanceof Integer number ? number : value.toString().hashCode(), 5);
        }

        Boom failure() {
            return planned;
        }

        void finalizer() {
            log("-" + name);
        }

        Resource open() {
            log("+" + name);
            Resource counted = openUntraced();
            return () -> {
                counted.close();
                finalizer();
            };
        }

        /// A resource that must be released once, at a moment that the model does not fix.
        Resource openUntraced() {
            open.incrementAndGet();
            return open::decrementAndGet;
        }
    }
}
