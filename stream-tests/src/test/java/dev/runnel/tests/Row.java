package dev.runnel.tests;

import dev.runnel.Stream;
import dev.runnel.tests.Probe.Site;

/// An operator beside its model. Both give the same callbacks to a [Site].
///
/// A row that `readsAhead`, as concurrent operators do, promises the model's elements, ending and releases, but not
/// which callbacks run before them.
record Row(String name, Actual actual, Model model, boolean readsAhead) {
    interface Actual {
        Stream<?> apply(Stream<Object> upstream, Site site) throws Exception;
    }

    interface Model {
        void run(Loop upstream, Site site, Loop.Body out) throws Exception;
    }

    static Row row(String name, Actual actual, Model model) {
        return new Row(name, actual, model, false);
    }

    Row readingAhead() {
        return new Row(name, actual, model, true);
    }

    @SuppressWarnings("unchecked")
    Stream<Object> applyTo(Stream<Object> upstream, Site site) throws Exception {
        return (Stream<Object>) actual.apply(upstream, site);
    }

    Row andThen(Row next) {
        return new Row(
                name + " | " + next.name,
                (s, p) -> next.applyTo(applyTo(s, p.child("a")), p.child("b")),
                (up, p, out) -> next.model.run(body -> model.run(up, p.child("a"), body), p.child("b"), out),
                readsAhead || next.readsAhead);
    }

    @Override
    public String toString() {
        return name;
    }
}
