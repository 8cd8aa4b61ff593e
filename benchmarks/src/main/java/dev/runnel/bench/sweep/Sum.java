package dev.runnel.bench.sweep;

import java.util.Iterator;

/// What a run makes of its elements: the sum of their hash codes.
class Sum {
    private long value;

    Sum add(Object element) {
        value += element instanceof Integer number ? number : element.hashCode();
        return this;
    }

    final void addAll(Iterator<?> elements) {
        while (elements.hasNext()) {
            add(elements.next());
        }
    }

    final long value() {
        return value;
    }
}
